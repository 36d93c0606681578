#pragma once

#include <string>
#include <vector>

#include "game/ui/words/text.hpp"

namespace gloam::ui {

/// Lays out a page of the help that lists things.
class Listing {
 public:
  void heading(std::string_view title);
  void paragraph(std::string_view text);
  /// Adds "name: text", wrapped, with the lines after the first indented.
  void entry(std::string_view name, std::string_view text);
  /// Adds an entry that begins with the symbol that the map shows.
  void entry(char symbol, std::string_view name, std::string_view text);
  /// Continues the last entry on a new line.
  void more(std::string_view text);

  std::vector<std::string> lines() && { return std::move(lines_); }

 private:
  void add_hanging(std::string_view lead, std::string_view text);

  std::vector<std::string> lines_;
};

}  // namespace gloam::ui
