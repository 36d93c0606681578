#include "web-scoreboard/game_page/dump_sections.hpp"

#include <catch2/catch.hpp>

namespace gloam::test {
namespace {

constexpr std::string_view dump_with_map =
    "Gloam\n\nThe map, as last seen\n    ###\n\n    #@#\n\nKills\n  None.\n";

protocol::Screen map_for_dump(std::string_view last_row) {
  protocol::Screen map({10, 3});
  map.write(4, 0, "###");
  map.write(4, 2, last_row, {.foreground = 214});
  return map;
}

}  // namespace

TEST_CASE("a dump is divided at its headings and its wrapped lines are joined") {
  const auto sections = web::dump_sections(
      "Gloam\n\nLast messages\n  Resists: physical 0%, fire 80%, frost 80%,\n        drain 40%\n"
      "\nTimeline\n    12  Came\n123456  Went\n\n\"Empty\"\n\nTimeline\n",
      std::nullopt);
  REQUIRE(sections.size() == 5);
  CHECK(sections[0].lines == std::vector<std::string>{"Gloam"});
  CHECK(sections[1].anchor == "dump-last-messages");
  CHECK(sections[1].lines ==
        std::vector<std::string>{"Resists: physical 0%, fire 80%, frost 80%, drain 40%"});
  CHECK(sections[2].lines == std::vector<std::string>{"    12  Came", "123456  Went"});
  CHECK(sections[3].anchor == "dump-empty-");
  CHECK(sections[4].anchor != sections[2].anchor);
}

TEST_CASE("a map that matches the dump is pictured in the middle") {
  const auto picture = web::dump_sections(dump_with_map, map_for_dump("#@#")).at(1).picture.value();
  CHECK(picture.size() == protocol::Size{60, 3});
  CHECK(picture.at(29, 2) == protocol::Cell{.ascii = '@', .style = {.foreground = 214}});
}

TEST_CASE("a map that is missing or differs leaves the dump's own lines") {
  const auto map = GENERATE(std::optional<protocol::Screen>(), std::optional(map_for_dump("#D#")));
  const web::DumpSection section = web::dump_sections(dump_with_map, map).at(1);
  CHECK_FALSE(section.picture);
  CHECK(section.is_map);
  CHECK(section.lines == std::vector<std::string>{"###", "", "#@#"});
}

TEST_CASE("a dump with far too many lines or headings is not divided") {
  CHECK(web::dump_sections(std::string(5000, '\n'), std::nullopt).empty());
  std::string headings;
  for (int count = 0; count < 100; ++count) {
    headings += "\nA\n";
  }
  CHECK(web::dump_sections(headings, std::nullopt).empty());
}

}  // namespace gloam::test
