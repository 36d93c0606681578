#include "game/ui/records/dump.hpp"

#include <catch2/catch.hpp>

#include "game/ui/records/results.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

Session dumped_session() {
  protocol::Setup setup;
  setup.player = "Ada";
  return {setup, content::Mode::sprint};
}

void check_dump_is_plain(std::string_view dump) {
  while (!dump.empty()) {
    const std::string line(dump.substr(0, dump.find('\n')));
    CAPTURE(line);
    CHECK((line.size() < 80 && line == printable(line) && !line.ends_with(' ') &&
           line.find("{}") == std::string::npos));
    dump.remove_prefix(line.size() + 1);
  }
}

TEST_CASE("the dump has every section in order and fits 80 columns") {
  Session session = dumped_session();
  session.interface.newcomer.background =
      static_cast<content::Background>(GENERATE(range(0, content::count_of<content::Background>)));
  session.begin();
  session.end(rules::Outcome::quit, "");
  const std::string dump = write_dump(session);
  std::size_t from = 0;
  for (const char* heading :
       {"How it ended", "Score", "Attributes", "Skills", "Spells", "Languages",
        "Equipment and pack", "The map, as last seen", "Last messages", "Kills", "Timeline",
        "Conducts", "To verify this game"}) {
    CAPTURE(heading);
    from = dump.find(fill("\n\n{}\n", {heading}), from);
    REQUIRE(from != std::string::npos);
  }
  CHECK_THAT(dump, Catch::Contains("Cant 100") && Catch::Contains("2 rations"));
  check_dump_is_plain(dump);
}

TEST_CASE("the dump tells what was never identified and which conducts were kept") {
  Session session = dumped_session();
  session.begin();
  rules::Hero& hero = session.world.hero();
  hero.pack[30] = {.kind = content::Item::changeling, .count = 2};
  hero.pack[31] = {.kind = content::Item::axe, .curse = content::Curse::lead, .count = 1};
  hero.kills[content::index(content::Monster::cave_rat)] = 3;
  hero.deeds.blows_struck = 7;
  session.end(rules::Outcome::quit, "");
  const std::string dump = write_dump(session);
  CHECK_THAT(dump, Catch::Contains("  E  2 potions of the changeling (never identified)\n"));
  CHECK_THAT(dump, Catch::Contains("  F  cursed axe (curse of lead) (never identified)\n"));
  CHECK_THAT(dump, Catch::Contains("     3  cave rat\n"));
  CHECK_THAT(dump, Catch::Contains("  Struck 7 blows.\n  Never fired a shot.\n"));
  CHECK(result_fields(session).number("conduct") == 0xfe);
}

TEST_CASE("a game that is ended on its first screen has a dump") {
  Session session = dumped_session();
  session.end(rules::Outcome::ended, "time is up");
  const std::string dump = write_dump(session);
  CHECK_THAT(dump, Catch::Contains("time is up") && Catch::Contains("Ada the Watchman"));
  check_dump_is_plain(dump);
}

}  // namespace

}  // namespace gloam::ui
