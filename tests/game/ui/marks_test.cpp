#include <catch2/catch.hpp>

#include "game/ui/drawing/feature_looks.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using testing::Scene;

TEST_CASE("no terrain has the symbol of an item in ASCII") {
  for (const content::Terrain terrain : content::all<content::Terrain>) {
    for (const content::Category category : content::all<content::Category>) {
      INFO(about(terrain).name << " and " << about(category).name);
      CHECK(screen_symbol(terrain) != about(category).symbol);
    }
  }
}

TEST_CASE("no terrain has the symbol of a monster in ASCII") {
  for (const content::Terrain terrain : content::all<content::Terrain>) {
    for (const content::Monster monster : content::all<content::Monster>) {
      if (screen_symbol(terrain) == about(monster).symbol) {
        FAIL(about(terrain).name << " looks like " << about(monster).name);
      }
    }
  }
  CHECK(look_of(content::Terrain::brazier).glyphs !=
        look_of(content::Terrain::cold_brazier).glyphs);
}

TEST_CASE("the collapse is drawn and explained") {
  Scene scene({"#", "#..@#"});
  scene.world.floor().id.place = content::Place::ascent;
  scene.world.floor().surge = core::CellSet::box({1, 1}, {2, 1});
  CHECK_THAT(scene.screen(), Contains("#%%@#"));
  scene.press("xh");
  CHECK_THAT(scene.screen(), Contains("The roof has gone"));
}

TEST_CASE("a sensed creature is marked and not named") {
  Scene scene({"#", "#@#r#"});
  CHECK_THAT(scene.screen(), !Contains("#@#0"));
  scene.grant(content::Attribute::foresight, 3);
  CHECK_THAT(scene.screen(), Contains("#@#0"));
  scene.press("xll");
  CHECK_THAT(scene.screen(), Contains("You sense a creature") && !Contains("cave rat"));
}

TEST_CASE("an exclusion is drawn and explained") {
  Scene scene({"#", "#@.....#"});
  scene.press("Xlllll");
  CHECK_THAT(scene.screen(), !Contains("excluded"));
  scene.press("e");
  CHECK_THAT(scene.screen(), Contains("You have excluded this place"));
  scene.press("\033");
  CHECK_THAT(scene.screen(), Contains("#@;xxxx"));
}

TEST_CASE("the host of a demon is still the player on the map, and is named by its shape") {
  Scene scene({"#", "#@#"});
  const content::Demon demon = content::make_demon(scene.world.magic_rolls, 2);
  scene.world.hero().demon = demon;
  CHECK_THAT(scene.screen(), Contains("#@#") && Contains(name_of(demon)));
  scene.press("x");
  CHECK_THAT(scene.screen(), Contains("in the shape of"));
}

TEST_CASE("aiming at bare ground warns only of what needs an enemy") {
  const bool is_summoning = GENERATE(false, true);
  Scene scene({"#", "#@...#"});
  scene.teach(is_summoning ? content::Skill::rime_sentinel : content::Skill::frost_shard);
  scene.press("zal");
  const std::string screen = scene.screen();
  CHECK_THAT(screen, Contains(is_summoning ? "Aiming rime sentinel" : "Aiming frost shard"));
  CHECK((screen.find("no enemy") == std::string::npos) == is_summoning);
}

TEST_CASE("a name cut short keeps its noun") {
  CHECK(shortened("ice lance", 9) == "ice lance");
  CHECK(shortened("ice lance", 6) == "lance");
  CHECK(shortened("sunbeam", 6) == "sunbe.");
  CHECK(shortened("eye in the dark", 9) == "eye");
  CHECK(shortened("clinging dead", 9) == "clinging");
}

TEST_CASE("the Keeper is named in a crowded sidebar") {
  const Scene scene({"#######", "#rrrrr#", "#r@&rr#", "#######"});
  CHECK_THAT(scene.screen(), Contains("& Keeper"));
}

}  // namespace
}  // namespace gloam::ui
