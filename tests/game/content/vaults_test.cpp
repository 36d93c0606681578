#include <catch2/catch.hpp>

#include <algorithm>
#include <string>

#include "game/content/drafts/draft.hpp"
#include "game/content/places/place.hpp"
#include "game/content/story/phrase.hpp"
#include "game/content/vaults/vault.hpp"

namespace gloam::content {
namespace {

constexpr std::string_view cell_text =
    "name: Cell\ndepth: 2-5\nplaces: cellars, sunken wood\nr = monster cave rat, 2 deeper, awake, "
    "on moss\nmap:\n#####\n+.r,#\n#####\n";

std::string replacing(std::string_view text, std::string_view from, std::string_view to) {
  std::string result{text};
  for (std::size_t at = result.find(from); at != std::string::npos;
       at = result.find(from, at + to.size())) {
    result.replace(at, from.size(), to);
  }
  return result;
}

std::string cell_with(std::string_view from, std::string_view to) {
  return replacing(cell_text, from, to);
}

std::string complaint_about(const std::string& text) {
  try {
    check_draft(read_draft("cell.txt", text));
  } catch (const DraftError& error) {
    return error.what();
  }
  return "";
}

bool gives_light(const Drawing& drawing) {
  return std::any_of(drawing.symbols.begin(), drawing.symbols.end(),
                     [](const Symbol& symbol) { return about(symbol.terrain).light_radius > 0; });
}

TEST_CASE("a drawing's headers and legend are read") {
  const Draft draft = read_draft("cell.txt", cell_text);
  CHECK(draft.name == "Cell");
  CHECK(draft.shallowest == 2);
  CHECK(draft.deepest == 5);
  CHECK(draft.places == std::vector<std::string>{"cellars", "sunken_wood"});
  CHECK(draft.rows == std::vector<std::string>{"#####", "+.r,#", "#####"});
  const DraftSymbol& rat = draft.symbols.at('r');
  CHECK(rat.name == "cave_rat");
  CHECK(rat.deeper == 2);
  CHECK(rat.awake);
  CHECK(rat.terrain == Terrain::moss);
  CHECK(complaint_about(std::string{cell_text}).empty());
}

TEST_CASE("a drawing reads the same however it was saved") {
  const std::string plain{cell_text};
  const std::string saved = GENERATE_COPY(
      cell_with("\n", "\r\n"), cell_with("\n", "\r"), cell_with("\n", "  \r\n"),
      "\xEF\xBB\xBF" + plain, plain.substr(0, plain.size() - 1), plain + "\n \n",
      cell_with("name:", " NAME :"), cell_with("map", "Map"), cell_with("cellars", "Cellars"),
      cell_with("cave rat", "Cave_Rat"), cell_with("2-5", "2 - 5"));
  CAPTURE(saved);
  CHECK(tables_of({read_draft("cell.txt", saved)}) == tables_of({read_draft("cell.txt", plain)}));
}

TEST_CASE("a malformed drawing is refused with its file and line and the cause") {
  const auto [text, line, cause] = GENERATE(table<std::string, int, std::string>({
      {cell_with("+.r,#", "+.r,.#"), 7, "ragged rows"},
      {cell_with("+.r,#", "\n+.r,#"), 7, "ragged rows"},
      {cell_with("+.r", "+zr"), 7, "unknown symbol 'z' in column 2"},
      {cell_with("+.r", "+\xC2\xB7r"), 7, "unknown symbol in column 2"},
      {cell_with("+.r", "+ r"), 7, "a space in column 2"},
      {cell_with("+.r", "+\tr"), 7, "a tab in column 2"},
      {cell_with("depth: ", "depth:\t"), 2, "a tab"},
      {cell_with("depth", "deep"), 2, "unknown header 'deep'"},
      {cell_with("depth: 2-5", "name: Other"), 2, "a second 'name:'"},
      {cell_with("depth: 2-5", "kind: huge"), 2, "unknown kind 'huge'"},
      {cell_with("2-5", "5-2"), 2, "not a range"},
      {cell_with("2-5", "2-21"), 2, "not a range"},
      {cell_with("cellars", "cellars}"), 3, "is not a name"},
      {cell_with("r =", "R ="), 4, "lower-case letter"},
      {cell_with("monster", "beast"), 4, "unknown meaning"},
      {cell_with("moss", "mud"), 4, "unknown terrain 'mud'"},
      {cell_with("moss", "lava"), 4, "nothing can be put on lava"},
      {cell_with("2 deeper", "12 deeper"), 4, "from 0 to 9"},
      {cell_with("map:\n", ""), 5, "'map:' before the rows"},
      {cell_with("+.r", "#.r"), 6, "no entrance"},
      {cell_with("r,#", "#,#"), 7, "unreachable loot in column 4"},
      {cell_with("r,#", "V,#"), 7, "unreachable loot in column 4"},
      {cell_with("#\n", "############\n"), 6, "too large at 16x3"},
      {cell_with("+.r", "+>r"), 7, "only a fixed floor"},
      {cell_with("name: Cell\n", ""), 1, "no name"},
      {"name: Cell\nmap:\n", 2, "no rows"},
      {"name: Field\nmap:\n.........\n.........\n", 4, "more than 16 entrances"},
      {"name: Yard\nkind: floor\nplaces: arena\nmap:\n####\n#@..\n####\n", 6, "must be solid"},
      {"name: Yard\nkind: floor\nplaces: arena\nmap:\n#####\n#@#>#\n#####\n", 6,
       "unreachable ground"},
      {std::string{"\xFF\xFEn\0a\0", 6}, 1, "save it as UTF-8"},
  }));
  CAPTURE(text);
  CHECK_THAT(complaint_about(text), Catch::StartsWith("cell.txt:" + std::to_string(line) + ": ") &&
                                        Catch::Contains(cause));
}

TEST_CASE("loot may lie behind rock that yields") {
  CHECK(complaint_about(cell_with("r,#", "%,#")).empty());
}

TEST_CASE("a room needs a doorway in every side") {
  const std::string room =
      "name: Hall\nkind: "
      "room\nmap:\n###+###\n#.....#\n#.....#\n+.....+\n#.....#\n#.....#\n##+####\n";
  CHECK(complaint_about(room).empty());
  CHECK_THAT(complaint_about(replacing(room, "+.....+", "+.....#")),
             Catch::Contains("a doorway in each"));
}

TEST_CASE("two drawings cannot share a name") {
  const std::vector<Draft> drafts{read_draft("cell.txt", cell_text),
                                  read_draft("copy.txt", "\n" + cell_with("Cell", "CELL"))};
  CHECK_THROWS_WITH(
      check_distinct(drafts),
      Catch::StartsWith("copy.txt:2: error: duplicate name") && Catch::Contains("cell.txt"));
}

TEST_CASE("the compiler is told the line on which a monster or a place was named") {
  const std::string tables = tables_of({read_draft("cell.txt", cell_text)});
  const auto line_before = [&](std::string_view name) {
    const std::size_t end = tables.rfind('\n', tables.find(name));
    const std::size_t start = tables.rfind('\n', end - 1) + 1;
    return tables.substr(start, end - start);
  };
  CHECK(line_before("Monster::cave_rat") == "#line 4 \"cell.txt\"");
  CHECK(line_before("Place::sunken_wood") == "#line 3 \"cell.txt\"");
}

TEST_CASE("every floor of every branch has a choice of vaults") {
  CHECK(vaults().size() >= 64);
  CHECK(room_templates().size() >= 16);
  for (int depth = 1; depth < 20; ++depth) {
    for (const int side : {0, 1}) {
      const auto place = static_cast<Place>(index(Place::cellars) + (depth - 1) / 4 * 2 + side);
      CAPTURE(depth, about(place).name);
      CHECK(std::count_if(vaults().begin(), vaults().end(), [&](const Drawing& vault) {
              return !vault.great && vault.fits(place, depth);
            }) >= 6);
    }
  }
}

TEST_CASE("no vault brings a fixed light into the Unlit") {
  for (const Drawing& vault : vaults()) {
    CAPTURE(vault.name);
    const bool fits = vault.fits(Place::unlit, 17) || vault.fits(Place::unlit, 19);
    CHECK_FALSE((fits && gives_light(vault)));
  }
}

TEST_CASE("every language has phrases for every occasion") {
  for (const Language language : all<Language>) {
    for (const Occasion occasion :
         {Occasion::challenge, Occasion::plan, Occasion::chant, Occasion::clue, Occasion::lore}) {
      const auto phrases = phrases_for(language, occasion);
      REQUIRE(phrases.size() >= 3);
      CHECK(about(phrases[0]).language == language);
      CHECK(about(phrases[0]).occasion == occasion);
    }
  }
  CHECK(phrases_for(std::nullopt, Occasion::lesson).size() == count_of<Lesson>);
}

}  // namespace

}  // namespace gloam::content
