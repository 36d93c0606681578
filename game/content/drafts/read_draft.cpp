#include <algorithm>
#include <set>

#include "game/content/drafts/draft.hpp"
#include "game/content/drafts/legend.hpp"
#include "game/content/drafts/words.hpp"

namespace gloam::content {
namespace {

constexpr std::size_t most_places = 8;
constexpr int deepest_depth = 20;

bool is_printable(char character) { return character >= ' ' && character <= '~'; }

/// The lines lose their endings and trailing spaces.
std::vector<std::string_view> lines_of(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
  while (!lines.empty() && lines.back().empty()) {
    lines.pop_back();
  }
  return lines;
}

/// Takes a file line by line. It throws std::invalid_argument with the cause.
class DraftReader {
 public:
  explicit DraftReader(Draft& draft) : draft_{draft} {}

  void read(int number, std::string_view line) {
    number_ = number;
    if (line.find('\0') != std::string_view::npos) {
      throw std::invalid_argument{"this is not plain text: save it as UTF-8"};
    }
    if (const std::size_t tab = line.find('\t'); tab != std::string_view::npos) {
      throw std::invalid_argument{"a tab in column " + std::to_string(tab + 1) +
                                  ": remove it, or use a space between words"};
    }
    if (line.empty() && draft_.rows.empty()) {
      return;
    }
    const std::size_t mark = line.find_first_of(":=");
    if (headers_.contains("map")) {
      read_row(line);
    } else if (mark == std::string_view::npos) {
      throw std::invalid_argument{
          "expected 'header: value', 'a = meaning', or 'map:' before the rows"};
    } else if (line[mark] == '=') {
      read_legend(trimmed(line.substr(0, mark)), line.substr(mark + 1));
    } else {
      read_header(lower_case(trimmed(line.substr(0, mark))), trimmed(line.substr(mark + 1)));
    }
  }

 private:
  void read_header(const std::string& header, std::string_view value) {
    if (header == "note") {
      return;
    }
    if (!headers_.insert(header).second) {
      throw std::invalid_argument{"a second '" + header + ":'"};
    }
    if (header == "name") {
      read_name(value);
    } else if (header == "kind") {
      read_kind(lower_case(value));
    } else if (header == "depth") {
      read_depths(value);
    } else if (header == "places") {
      read_places(lower_case(value));
    } else if (header != "map") {
      throw std::invalid_argument{"unknown header '" + header +
                                  "': use name, kind, depth, places, note or map"};
    } else if (!value.empty()) {
      throw std::invalid_argument{"the rows begin on the line after 'map:'"};
    }
  }

  void read_name(std::string_view name) {
    if (!std::all_of(name.begin(), name.end(), is_printable)) {
      throw std::invalid_argument{"a name may have only ASCII characters"};
    }
    draft_.name = name;
    draft_.name_line = number_;
  }

  void read_kind(const std::string& kind) {
    draft_.great = kind == "great vault";
    if (kind == "room" || kind == "floor") {
      draft_.purpose = kind == "room" ? Purpose::room : Purpose::floor;
    } else if (kind != "vault" && !draft_.great) {
      throw std::invalid_argument{"unknown kind '" + kind +
                                  "': use vault, great vault, room or floor"};
    }
  }

  void read_depths(std::string_view text) {
    const std::vector<std::string> ends = pieces_of(text, '-');
    draft_.shallowest = number_in(ends.front()).value_or(0);
    draft_.deepest = number_in(ends.back()).value_or(0);
    if (ends.size() > 2 || draft_.shallowest < 1 || draft_.deepest < draft_.shallowest ||
        draft_.deepest > deepest_depth) {
      throw std::invalid_argument{"the depth '" + std::string{text} +
                                  "' is not a range within 1-20, such as 5-8"};
    }
  }

  void read_places(const std::string& text) {
    for (const std::string& place : pieces_of(text, ',')) {
      draft_.places.push_back(identifier_for(place));
    }
    if (draft_.places.size() > most_places) {
      throw std::invalid_argument{"more than 8 places: leave the header out to fit everywhere"};
    }
    draft_.places_line = number_;
  }

  void read_legend(std::string_view letter, std::string_view meaning) {
    if (letter.size() != 1 || letter[0] < 'a' || letter[0] > 'z') {
      throw std::invalid_argument{"a legend defines one lower-case letter, not '" +
                                  std::string{letter} + "'"};
    }
    DraftSymbol symbol = read_meaning(meaning);
    symbol.line = number_;
    if (!draft_.symbols.emplace(letter[0], symbol).second) {
      throw std::invalid_argument{"a second meaning for '" + std::string{letter} + "'"};
    }
  }

  void read_row(std::string_view row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      read_cell(row[column], " in column " + std::to_string(column + 1));
    }
    if (draft_.rows.empty()) {
      draft_.first_row_line = number_;
    } else if (row.size() != draft_.rows[0].size()) {
      throw std::invalid_argument{"ragged rows: this has " + std::to_string(row.size()) +
                                  " cells, and the first has " + std::to_string(draft_.width())};
    }
    draft_.rows.emplace_back(row);
  }

  void read_cell(char character, const std::string& where) {
    if (const std::optional<DraftSymbol> symbol = standard_symbol(character)) {
      draft_.symbols.emplace(character, *symbol);
    } else if (character == ' ') {
      throw std::invalid_argument{"a space" + where +
                                  ": draw '-' for a cell that is left as it was"};
    } else if (!is_printable(character)) {
      throw std::invalid_argument{"unknown symbol" + where + ": it is not printable ASCII"};
    } else if (!draft_.symbols.contains(character)) {
      throw std::invalid_argument{std::string{"unknown symbol '"} + character + "'" + where};
    }
  }

  Draft& draft_;
  std::set<std::string> headers_;
  int number_ = 0;
};

}  // namespace

Draft read_draft(const std::string& file, std::string_view text) {
  Draft draft{.file = file};
  DraftReader reader{draft};
  int number = 0;
  for (const std::string_view line : lines_of(text)) {
    try {
      reader.read(++number, line);
    } catch (const std::invalid_argument& cause) {
      throw DraftError{file, number, cause.what()};
    }
  }
  if (draft.name.empty()) {
    throw DraftError{file, std::max(draft.name_line, 1),
                     "no name: add a line such as 'name: Old well'"};
  }
  if (draft.rows.empty()) {
    throw DraftError{file, number, "no rows: draw them below a line 'map:'"};
  }
  return draft;
}

}  // namespace gloam::content
