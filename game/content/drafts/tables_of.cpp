#include <algorithm>
#include <sstream>

#include "game/content/drafts/draft.hpp"

namespace gloam::content {
namespace {

std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    // Two question marks could begin a trigraph.
    if (character == '"' || character == '\\' || character == '?') {
      quoted += '\\';
    }
    quoted += character;
  }
  return quoted + '"';
}

/// Makes the compiler blame the drawing's own line for a name that it does not know.
void blame(std::ostream& out, const Draft& draft, int line) {
  out << "#line " << std::max(line, 1) << ' ' << literal(draft.file) << '\n';
}

std::string_view member_naming(Piece piece) {
  switch (piece) {
    case Piece::monster:
      return "monster = Monster";
    case Piece::person:
      return "person = Person";
    case Piece::lesson:
      return "lesson = Lesson";
    default:
      return "item = Item";
  }
}

void write_symbols(std::ostream& out, const Draft& draft, std::size_t number) {
  out << "constexpr std::array<Symbol, " << draft.symbols.size() << "> symbols_" << number
      << "{{\n";
  for (const auto& [character, symbol] : draft.symbols) {
    blame(out, draft, symbol.line);
    out << "{.character = " << int{character} << ", .terrain = Terrain{" << index(symbol.terrain)
        << "}, .piece = Piece{" << index(symbol.piece) << "}, .deeper = " << symbol.deeper
        << ", .awake = " << symbol.awake;
    if (!symbol.name.empty()) {
      out << ", ." << member_naming(symbol.piece) << "::" << symbol.name;
    }
    out << "},\n";
  }
  out << "}};\n";
}

void write_drawing(std::ostream& out, const Draft& draft, std::size_t number) {
  blame(out, draft, draft.places_line);
  out << "{.name = " << literal(draft.name) << ", .purpose = Purpose{" << index(draft.purpose)
      << "}, .width = " << draft.width() << ", .height = " << draft.height()
      << ", .shallowest = " << draft.shallowest << ", .deepest = " << draft.deepest
      << ", .places = {";
  for (const std::string& place : draft.places) {
    out << "Place::" << place << ", ";
  }
  out << "}, .great = " << draft.great << ", .cells =\n";
  for (const std::string& row : draft.rows) {
    out << literal(row) << '\n';
  }
  out << ", .symbols = symbols_" << number << "},\n";
}

void write_table(std::ostream& out, const std::vector<Draft>& drafts, Purpose purpose,
                 std::string_view name) {
  const auto belongs = [&](const Draft& draft) { return draft.purpose == purpose; };
  out << "constexpr std::array<Drawing, " << std::count_if(drafts.begin(), drafts.end(), belongs)
      << "> " << name << "{{\n";
  for (std::size_t number = 0; number < drafts.size(); ++number) {
    if (belongs(drafts[number])) {
      write_drawing(out, drafts[number], number);
    }
  }
  out << "}};\n";
}

}  // namespace

std::string tables_of(const std::vector<Draft>& drafts) {
  std::ostringstream out;
  out << std::boolalpha;
  for (std::size_t number = 0; number < drafts.size(); ++number) {
    write_symbols(out, drafts[number], number);
  }
  write_table(out, drafts, Purpose::vault, "vault_drawings");
  write_table(out, drafts, Purpose::room, "room_drawings");
  write_table(out, drafts, Purpose::floor, "floor_drawings");
  return out.str();
}

}  // namespace gloam::content
