#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "game/content/vaults/vault.hpp"

namespace gloam::content {

/// Its message is "file:line: error: cause", as a compiler's is.
class DraftError : public std::runtime_error {
 public:
  DraftError(const std::string& file, int line, const std::string& cause)
      : std::runtime_error{file + ":" + std::to_string(line) + ": error: " + cause} {}
};

/// A Symbol whose monster, item, person or lesson is still a name, for the compiler to look up.
struct DraftSymbol {
  Terrain terrain = Terrain::floor;
  Piece piece = Piece::nothing;
  int deeper = 0;
  std::string name;
  bool awake = false;
  /// The line of its entry in the legend, or 0 for a standard symbol.
  int line = 0;
};

/// A drawing as the build reads it.
struct Draft {
  std::string file;
  std::string name;
  Purpose purpose = Purpose::vault;
  bool great = false;
  int shallowest = 1;
  int deepest = 20;
  std::vector<std::string> places;
  std::map<char, DraftSymbol> symbols;
  /// There is at least one row, and all have the same length.
  std::vector<std::string> rows;
  int name_line = 0;
  int places_line = 0;
  int first_row_line = 0;

  int width() const { return static_cast<int>(rows[0].size()); }
  int height() const { return static_cast<int>(rows.size()); }
};

/// Reads one file's text. Throws DraftError.
Draft read_draft(const std::string& file, std::string_view text);

/// Throws DraftError unless the drawing can be placed and played.
void check_draft(const Draft& draft);

/// Throws DraftError if two drawings share a name, or two fixed floors share a place.
void check_distinct(const std::vector<Draft>& drafts);

/// Returns the C++ of drawings.inc.
std::string tables_of(const std::vector<Draft>& drafts);

}  // namespace gloam::content
