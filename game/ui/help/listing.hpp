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
  /// "name: text", wrapped, with the lines after the first indented.
  void entry(std::string_view name, std::string_view text);
  /// The same, after the symbol that the map shows.
  void entry(char symbol, std::string_view name, std::string_view text);
  /// More about the last entry, from a new line.
  void more(std::string_view text);

  std::vector<std::string> lines() && { return std::move(lines_); }

 private:
  void add_hanging(std::string_view lead, std::string_view text);

  std::vector<std::string> lines_;
};

}  // namespace gloam::ui
