#include "game/rules/actions/lost_lanterns.hpp"

#include <catch2/catch.hpp>

#include "game/rules/actions/stairs.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/turns/play.hpp"
#include "game/ui/drawing/screens.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/records/dump.hpp"
#include "game/ui/records/results.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

struct LanternHunt {
  explicit LanternHunt(const std::string& mode = "descent", const std::string& seed = "lantern")
      : session(testing::setup_for(mode, seed),
                mode == "descent" ? content::Mode::descent : content::Mode::sprint) {}

  void offer(const std::string& depth, const std::string& keepsake = "axe,iron,4") {
    const protocol::Fields fields{{"game", "77"},         {"player", "bob"},
                                  {"depth", depth},       {"cause", "slain by an ogre"},
                                  {"keepsake", keepsake}, {"last_words", "Mind {the} \x1b[2Jstep"}};
    apply_event(session, {.kind = protocol::EventKind::lantern, .data = fields.encode()});
  }

  void descend_to(int depth) {
    if (!session.has_begun()) {
      session.begin();
    }
    while (world.depth() < depth) {
      enter_floor(world, floors_after(world.mode, world.floor().id)[0]);
    }
  }

  const rules::Loot* lantern() const {
    const auto* found = std::ranges::find(world.floor().loot, content::Item::lost_lantern,
                                          [](const rules::Loot& loot) { return loot.stack.kind; });
    return found == world.floor().loot.end() ? nullptr : found;
  }

  std::string screen() const {
    protocol::Screen drawn({200, 40});
    Viewport viewport;
    draw_session(session, drawn, viewport, {});
    return testing::text_of(drawn);
  }

  Session session;
  rules::World& world = session.world;
};

TEST_CASE("a lantern of the dead is found, fought for and carried home") {
  LanternHunt hunt;
  hunt.offer("3");
  hunt.descend_to(2);
  CHECK(hunt.lantern() == nullptr);
  hunt.descend_to(3);
  REQUIRE(hunt.lantern() != nullptr);
  const core::Point cell = hunt.lantern()->at;
  CHECK(hunt.world.senses().fixed_light.contains(cell));
  hunt.world.player().at =
      (core::CellSet::of(cell).grown() & hunt.world.floor().free_cells()).nth(0);
  hunt.world.player().at =
      hunt.world.player().at == cell ? cell + core::Point{1, 0} : hunt.world.player().at;
  REQUIRE(hunt.session.act({rules::Verb::step, cell}));
  CHECK_THAT(hunt.screen(), Catch::Contains("lantern of bob, slain by an ogre") &&
                                Catch::Contains("Mind {the} ?[2Jstep"));

  REQUIRE(hunt.session.act({rules::Verb::take}));
  CHECK(hunt.lantern() == nullptr);
  CHECK_THAT(hunt.screen(),
             Catch::Contains("+2 iron axe") && Catch::Contains("bearing a lantern home"));
  CHECK(std::ranges::count(hunt.world.floor().actors, content::Monster::shade,
                           &rules::Actor::kind) == 1);
  CHECK(result_fields(hunt.session).text("lanterns_taken") == "77");
  CHECK_FALSE(result_fields(hunt.session).has("lanterns_home"));

  enter_floor(hunt.world, {0, content::Place::lastlight});
  CHECK_THAT(hunt.screen(), Catch::Contains("lit for bob"));
  hunt.session.end(rules::Outcome::quit, "gave up");
  CHECK(result_fields(hunt.session).text("lanterns_home") == "77");
  CHECK_THAT(result_fields(hunt.session).text("achievements"),
             Catch::Contains("pallbearer,homecoming"));
  CHECK_THAT(write_dump(hunt.session), Catch::Contains("lantern of the dead") &&
                                           !Catch::Contains("bob") && !Catch::Contains("Mind"));
}

TEST_CASE(
    "a lantern is ignored in a sprint, once play has begun, near the town, or if it is nonsense") {
  LanternHunt sprint("sprint");
  sprint.offer("3");
  CHECK(sprint.session.fallen.empty());
  LanternHunt hunt;
  hunt.offer("2");
  hunt.offer("259");
  hunt.offer("4", "ember,,0");
  apply_event(hunt.session, {.kind = protocol::EventKind::lantern, .data = "\xff\xff"});
  hunt.descend_to(1);
  hunt.offer("3");
  CHECK(hunt.session.fallen.empty());
}

TEST_CASE(
    "a death leaves a lantern only at the deepest depth reached, and another game can take it") {
  LanternHunt hunt;
  hunt.descend_to(4);
  hunt.world.fate().outcome = rules::Outcome::died;
  LanternHunt finder("descent", "another");
  finder.offer("4", result_fields(hunt.session).text("keepsake"));
  REQUIRE(finder.world.hero().lost_lanterns.size() == 1);
  CHECK(finder.world.hero().lost_lanterns[0].keepsake.kind ==
        keepsake_left(hunt.world).value().kind);
  hunt.world.hero().deepest = 9;
  CHECK_FALSE(result_fields(hunt.session).has("keepsake"));
}

TEST_CASE("a lantern of the dead makes its floor no richer, whatever its keepsake") {
  const auto worth_on_floor = [](const rules::World& world) {
    int worth = 0;
    for (const rules::Loot& loot : world.floor().loot) {
      worth += loot.stack.kind == content::Item::lost_lantern
                   ? 0
                   : worth_of(loot.stack) * loot.stack.count;
    }
    return worth;
  };
  LanternHunt plain;
  plain.descend_to(3);
  LanternHunt hunt;
  hunt.offer("3");
  hunt.descend_to(3);
  CHECK(worth_on_floor(hunt.world) + worth_of(hunt.world.hero().lost_lanterns[0].keepsake) <=
        worth_on_floor(plain.world));
}

TEST_CASE("a game earns only the achievements that it has met, and its dump opens with its story") {
  LanternHunt hunt;
  hunt.descend_to(0);
  CHECK(result_fields(hunt.session).text("achievements").empty());
  hunt.descend_to(5);
  hunt.session.end(rules::Outcome::quit, "gave up");
  CHECK(result_fields(hunt.session).text("achievements") == "toll-paid,nothing-to-hide");
  const std::string dump = write_dump(hunt.session);
  CHECK(dump.find("ada, a Lastlighter Watchman, followed the") < dump.find("How it ended"));
}

}  // namespace
}  // namespace gloam::ui
