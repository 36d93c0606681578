#include <catch2/catch.hpp>

#include "game/rules/combat/statuses.hpp"
#include "game/rules/terrain/elements.hpp"
#include "tests/game/support/party_scene.hpp"

namespace gloam::rules {
namespace {

using testing::PartyScene;

int turns_left(const Actor& actor, Status status) {
  return actor.status_turns[content::index(status)];
}

TEST_CASE("members who are apart play at their own speeds, and their monsters with them") {
  PartyScene scene({
      "###########################",  //
      "#.@r....#########....r2...#",  //
      "###########################",  //
  });
  for (const int index : {0, 1}) {
    scene.make_harmless(index);
    scene.set_on(index, index);
  }
  REQUIRE_FALSE(scene.are_together(0, 1));
  const int stamina = scene.body(1).stamina;
  const int food = scene.world.party[1].hero.food;
  scene.press_at(0, std::string(30, '.'));
  CHECK(scene.turns_of(0) == 30);
  CHECK(scene.attacks_suffered() >= 20);
  CHECK((scene.time_of(1) == 0 && scene.time_of(3) == 0));
  CHECK((scene.body(1).stamina == stamina && scene.world.party[1].hero.food == food));
  CHECK(scene.wait_at(0).seconds == 0);

  const int first_time = scene.time_of(0);
  scene.press_at(1, "...");
  CHECK(scene.time_of(3) == scene.time_of(1));
  CHECK(
      (scene.turns_of(1) == 3 && scene.time_of(0) == first_time && scene.time_of(2) == first_time));
}

TEST_CASE("out of danger, members in sight share a clock and nobody waits") {
  PartyScene scene({
      "########",  //
      "#.@..2.#",  //
      "########",  //
  });
  REQUIRE(scene.are_together(0, 1));
  scene.press_at(0, ".....");
  CHECK(scene.turns_of(0) == 5);
  CHECK((scene.time_of(1) == scene.time_of(0) && scene.time_of(1) >= 400));
  CHECK_FALSE(scene.wait_at(0).is_waiting);

  // When both move, one turn passes for each pair of keys.
  const int before = scene.time_of(0);
  for (int round = 0; round < 10; ++round) {
    scene.press_at(1, ".");
    scene.press_at(0, ".");
  }
  CHECK(scene.time_of(0) - before <= 1000);
}

TEST_CASE("a member who creeps up on a sleeper does not wait for one whom it cannot notice") {
  PartyScene scene({"################",  //
                    "#r...@......2..#",  //
                    "################"});
  scene.press_at(1, "v");
  scene.press_at(0, "v");
  scene.foe().attributes.add(Attribute::alertness, -20);
  scene.press_at(0, "hhh");
  REQUIRE((scene.are_together(0, 1) && scene.world.party[0].is_in_danger &&
           scene.foe().awareness == Awareness::asleep));
  CHECK(scene.turns_of(0) == 4);
}

TEST_CASE("in a fight, members in sight wait for each other") {
  PartyScene scene({
      "########",  //
      "#r@..2.#",  //
      "########",  //
  });
  scene.make_harmless();
  scene.set_on(0);
  scene.press_at(0, ".....");
  CHECK((scene.turns_of(0) == 1 && scene.turns_of(1) == 0 && scene.time_of(2) == 0));
  CHECK(scene.wait_at(0).is_waiting);
  CHECK_THAT(scene.screen_at(0), Catch::Contains("Waiting for bob. Your move is ready"));
  CHECK_THAT(scene.screen_at(1), Catch::Contains("Your move: ada is waiting"));
  scene.press_at(1, ".");
  CHECK((scene.turns_of(0) == 2 && scene.turns_of(1) == 1));
}

TEST_CASE("members who cannot see each other share a clock if one monster fights both") {
  PartyScene scene({
      "############",  //
      "#@........r#",  //
      "##########.#",  //
      "##########.#",  //
      "##########.#",  //
      "##########.#",  //
      "##########2#",  //
      "############",  //
  });
  CHECK_FALSE(scene.are_together(0, 1));
  scene.set_on(1);
  CHECK(scene.are_together(0, 1));
  // So the first cannot walk up to a monster that the second has frozen by standing idle.
  scene.press_at(0, "llllll");
  CHECK(scene.turns_of(0) == 1);
}

TEST_CASE("a member cannot leave a fight to rest while a companion keeps it frozen") {
  PartyScene scene({
      "######################",  //
      "#r2@.................#",  //
      "####################.#",  //
      "######################",  //
  });
  scene.make_harmless();
  scene.set_on(0);
  scene.body(0).at = {20, 2};
  scene.world.party[0].senses.line_is_stale = true;
  scene.body(0).stamina = 1;
  for (int round = 0; round < 10; ++round) {
    scene.press_at(0, ".");
    scene.press_at(1, ".");
  }
  CHECK(scene.are_together(0, 1));
  CHECK(scene.time_of(2) == scene.time_of(0));
  CHECK(scene.body(0).stamina == 1);
}

TEST_CASE("joining and parting neither gives nor costs time, nor stretches a status") {
  PartyScene scene({
      "############",  //
      "#@.#########",  //
      "##.#########",  //
      "##........2#",  //
      "############",  //
  });
  give_status(scene.world, 0, Status::hasted, 200);
  give_status(scene.world, 1, Status::slowed, 200);
  const int cost_of_a_step = ticks_per_turn * 100 / scene.body(0).speed();
  int meetings = 0;
  for (int round = 0; round < 12; ++round) {
    for (const char* const key : {"l", "j", "j", "k", "k", "h"}) {
      const bool was_apart = !scene.are_together(0, 1);
      scene.press_at(0, key);
      meetings += was_apart && scene.are_together(0, 1) ? 1 : 0;
    }
    scene.press_at(1, ".");
  }
  CHECK(meetings == 12);
  CHECK(scene.turns_of(0) == 72);
  CHECK(scene.time_of(0) == 72 * cost_of_a_step);
  CHECK(turns_left(scene.body(0), Status::hasted) == 200 - (scene.time_of(0) + 1) / ticks_per_turn);
  CHECK(scene.time_of(1) < scene.time_of(0));
  CHECK(std::abs(turns_left(scene.body(1), Status::slowed) -
                 (200 - scene.time_of(1) / ticks_per_turn)) <= 1);
}

TEST_CASE("a monster's status runs on its own time, whoever's clock it keeps") {
  PartyScene scene({
      "#########################",  //
      "#....@.####r#####.2.....#",  //
      "#########################",  //
  });
  give_status(scene.world, 2, Status::slowed, 250);
  // The two take turns to be the nearer, each for one step.
  for (int round = 0; round < 30; ++round) {
    scene.press_at(0, "hh");
    scene.press_at(1, "hl");
    scene.press_at(0, "ll");
  }
  REQUIRE(scene.time_of(2) > 2000);
  REQUIRE((scene.time_of(2) != scene.time_of(0) && scene.time_of(2) != scene.time_of(1)));
  CHECK(std::abs(turns_left(scene.foe(), Status::slowed) -
                 (250 - scene.time_of(2) / ticks_per_turn)) <= 1);
}

TEST_CASE("a fire keeps the time of the nearest member") {
  PartyScene scene({
      "###########################",  //
      "#.@.....#########,,,,,..2.#",  //
      "###########################",  //
  });
  ignite(scene.world, {17, 1});
  scene.press_at(0, std::string(60, '.'));
  CHECK(scene.world.floor().map.fires() == CellSet::of({17, 1}));
  scene.press_at(1, std::string(60, '.'));
  CHECK(scene.world.floor().map[{17, 1}] == Terrain::ash);
}

TEST_CASE("members on different floors play on, and a floor stays in play while anybody is on it") {
  PartyScene scene({
      "########",  //
      "#>@..2.#",  //
      "########",  //
  });
  scene.press_at(0, "h>\r");
  REQUIRE(scene.world.party[0].floor != scene.world.party[1].floor);
  CHECK(scene.world.stored.empty());
  const int turns = scene.turns_of(1);
  scene.press_at(0, "...");
  CHECK(scene.turns_of(1) == turns);
  CHECK_THAT(scene.screen_at(1), Catch::Contains("depth 2"));

  scene.press_at(1, "ta");
  CHECK(scene.world.party[0].floor == scene.world.party[1].floor);
  CHECK(scene.world.stored.size() == 1);
  CHECK(scene.world.party[1].hero.deepest == 2);
}

}  // namespace
}  // namespace gloam::rules
