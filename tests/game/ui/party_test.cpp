#include "game/protocol/log/party.hpp"

#include <catch2/catch.hpp>

#include "game/core/paths/flood.hpp"
#include "game/engine/run/recorder.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/terrain/footing.hpp"
#include "game/tools/bot/play.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/records/dump.hpp"
#include "tests/game/support/party_scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using testing::PartyScene;

struct PairInAFight : PartyScene {
  PairInAFight()
      : PartyScene({
            "########",  //
            "#.@r2..#",  //
            "#......#",  //
            "########",  //
        }) {
    make_harmless();
    set_on(0);
  }
};

void strike_down(PartyScene& scene, int seat) {
  scene.body(seat).health = 1;
  hurt_by_peril(scene.world, seat, rules::Peril::trap, 1000);
  scene.press_at(seat, " ");
}

TEST_CASE_METHOD(PairInAFight,
                 "a time-out starts once another member waits, and the late one holds") {
  CHECK(wait_at(0).seconds == 0);
  time_out(0);
  CHECK(turns_of(1) == 0);
  press_at(0, ".");
  const Wait wait = wait_at(0);
  CHECK((wait.seconds == 15 && wait_at(1).seconds == 15));
  time_out(1);
  CHECK(turns_of(1) == 0);

  press_at(1, "i");
  time_out(0);
  CHECK((turns_of(1) == 1 && world.party[1].hero.deeds.blows_struck == 0));
  CHECK(session.member(1).interface.panel == Panel::pack);
  press_at(0, ".");
  send(0, protocol::EventKind::time_out, wait.number);
  CHECK(turns_of(1) == 1);
}

TEST_CASE_METHOD(
    PairInAFight,
    "after two time-outs a member fights as ordered, and nobody waits until they are back") {
  press_at(1, "tf\x1b");
  for (int late = 0; late < 2; ++late) {
    press_at(0, ".");
    time_out(0);
  }
  press_at(0, ".....");
  CHECK(turns_of(0) == 7);
  CHECK(world.party[1].hero.deeds.blows_struck >= 6);
  press_at(1, "\x1b");
  press_at(0, "....");
  CHECK(turns_of(0) <= 8);
}

TEST_CASE("a party's clock can be none, or start when most have moved") {
  PartyScene scene({
      "########",  //
      "#r@234.#",  //
      "########",  //
  });
  scene.make_harmless();
  scene.set_on(0);
  scene.session.party_clock = PartyClock::when_most_have_moved;
  for (const int seat : {0, 1, 2}) {
    CHECK(scene.wait_at(0).seconds == 0);
    scene.press_at(seat, ".");
  }
  CHECK(scene.wait_at(0).seconds == 15);
  scene.session.party_clock = PartyClock::none;
  CHECK(scene.wait_at(0).seconds == 0);
  scene.send(3, protocol::EventKind::detach);
  CHECK((scene.turns_of(3) == 1 && !scene.wait_at(0).is_waiting));
}

TEST_CASE_METHOD(PairInAFight, "a halt lengthens one move, and each member has three") {
  press_at(0, ".");
  const Wait before = wait_at(0);
  send(1, protocol::EventKind::halt);
  CHECK((wait_at(0).seconds == 120 && wait_at(1).halts_left == 2 && wait_at(0).halts_left == 3));
  send(0, protocol::EventKind::time_out, before.number);
  CHECK(turns_of(1) == 0);
  send(1, protocol::EventKind::halt);
  CHECK(wait_at(1).halts_left == 2);
  for (int more = 0; more < 3; ++more) {
    press_at(1, ".");
    press_at(0, ".");
    send(1, protocol::EventKind::halt);
  }
  CHECK_THAT(screen_at(1), Contains("called all your halts"));
  press_at(1, ".");
  press_at(0, ".");
  CHECK(wait_at(0).seconds == 15);
}

TEST_CASE_METHOD(PairInAFight,
                 "a ready move is dropped if things have changed, and Esc takes it back") {
  press_at(0, ".j\x1b");
  press_at(1, ".");
  CHECK(body(0).at == core::Point{2, 1});
  press_at(0, ".j");
  body(0).health = 1;
  press_at(1, ".");
  CHECK(body(0).at == core::Point{2, 1});
  CHECK_THAT(screen_at(0), Contains("Choose again"));
}

TEST_CASE_METHOD(PairInAFight,
                 "a dropped line is no way out of a fight, but is safe once it is over") {
  send(1, protocol::EventKind::detach);
  press_at(0, "...");
  CHECK((world.is_standing(1) && turns_of(1) >= 2 && !wait_at(0).is_waiting));
  foe().health = foe().stamina = 1;
  while (foe().is_alive()) {
    press_at(0, "\t");
  }
  CHECK_FALSE(world.is_standing(1));
  const int food = world.party[1].hero.food;
  press_at(0, "ll.....");
  CHECK(world.party[1].hero.food == food);
  CHECK(body(0).at == core::Point{4, 1});
  send(1, protocol::EventKind::attach);
  CHECK((world.is_standing(1) && steps_between(body(1).at, body(0).at) == 1));
}

TEST_CASE("a dropped line is no way to dodge a fire or a monster that is passing") {
  PartyScene scene({
      "########",  //
      "#.@.2..#",  //
      "#.....r#",  //
      "########",  //
  });
  scene.make_harmless();
  scene.foe().awareness = rules::Awareness::asleep;
  const auto stays_when_dropped = [&] {
    scene.send(1, protocol::EventKind::detach);
    return scene.world.is_standing(1);
  };
  SECTION("a sleeper keeps nobody") { CHECK_FALSE(stays_when_dropped()); }
  SECTION("a wanderer") {
    scene.foe().awareness = rules::Awareness::wandering;
    CHECK(stays_when_dropped());
  }
  SECTION("a fire, until it is out") {
    scene.world.change_terrain({5, 1}, content::Terrain::fire);
    CHECK(stays_when_dropped());
    scene.world.change_terrain({5, 1}, content::Terrain::ash);
    scene.press_at(0, ".");
    CHECK_FALSE(scene.world.is_standing(1));
  }
}

TEST_CASE("the rest can end a game whose member has been away for a week") {
  constexpr std::uint64_t day = 86'400;
  PartyScene scene({
      "#####",  //
      "#@.2#",  //
      "#####",  //
  });
  scene.send(0, protocol::EventKind::attach, 100 * day);
  scene.send(1, protocol::EventKind::detach);
  strike_down(scene, 0);
  scene.send(0, protocol::EventKind::attach, 106 * day);
  scene.press_at(0, "Qyes\r");
  CHECK_FALSE(scene.world.is_over());
  scene.send(0, protocol::EventKind::attach, 107 * day);
  scene.press_at(0, "Qyes\r");
  REQUIRE(scene.world.is_over());
  CHECK_THAT(write_dump(scene.session), Contains("never came back") &&
                                            Contains("The part of ada") &&
                                            Contains("The part of bob"));
}

TEST_CASE("a fallen member's lantern brings them back at a brazier, at a price") {
  PartyScene scene({
      "#######",  //
      "#@2.Y.#",  //
      "#.....#",  //
      "#######",  //
  });
  const int health = scene.body(1)[rules::Attribute::health];
  strike_down(scene, 1);
  CHECK_FALSE(scene.world.is_over());
  CHECK_THAT(scene.screen_at(0), Contains("bob falls") && Contains("fallen"));
  scene.press_at(0, "ll");
  const int oil = scene.world.hero().oil;
  scene.press_at(0, "l");
  REQUIRE(scene.world.is_standing(1));
  CHECK(scene.body(1)[rules::Attribute::health] == health - health / 5);
  CHECK(scene.world.floor().map[{4, 1}] == content::Terrain::cold_brazier);
  CHECK(scene.world.hero().oil <= oil - oil / 2);
  strike_down(scene, 0);
  strike_down(scene, 1);
  CHECK(scene.world.is_over());
}

TEST_CASE("a fallen member who gives up is not brought back") {
  PartyScene scene({"#######",  //
                    "#@2.Y.#",  //
                    "#######"});
  strike_down(scene, 1);
  scene.press_at(0, "l");
  scene.press_at(1, "Qyes\r");
  scene.press_at(0, "ll");
  CHECK_FALSE(scene.world.is_standing(1));
  CHECK(scene.world.floor().map[{4, 1}] == content::Terrain::brazier);
}

TEST_CASE("every floor of a party has a brazier that can be reached") {
  for (int number = 0; number < 12; ++number) {
    Session session(testing::sprint_setup(std::to_string(number)), content::Mode::sprint, 2);
    session.begin();
    rules::World& world = session.world;
    for (bool has_more = true; has_more;) {
      const rules::Map& map = world.floor().map;
      CHECK_FALSE((core::reachable(map.passable(), world.floor().arrival).grown() &
                   map.cells_of(content::Terrain::cold_brazier))
                      .empty());
      const auto next = floors_after(world.mode, world.floor().id);
      has_more = !next.empty();
      if (has_more) {
        enter_floor(world, next[number % next.size()]);
      }
    }
  }
}

TEST_CASE("a member's choice of branch closes a companion's question about the other") {
  Session session(testing::sprint_setup("branches"), content::Mode::sprint, 2);
  const auto press = [&](int seat, char key) {
    apply_event(session, {.kind = protocol::EventKind::key,
                          .value = code(protocol::key_of(key)),
                          .seat = rules::byte(seat)});
  };
  press(0, '\r');
  press(1, '\r');
  int seat = 0;
  const auto exits = session.world.floor().exits;
  for (const rules::Exit& exit : exits) {
    if (exit.way == rules::Way::onward) {
      move_to(session.world, seat, exit.at);
      press(seat++, '>');
    }
  }
  REQUIRE(session.member(1).interface.panel == Panel::confirming);
  press(0, '\r');
  CHECK(session.member(1).interface.panel == Panel::map);
}

TEST_CASE("a member sees the monster that a companion fights round a corner, and Tab goes to it") {
  PartyScene scene({"#########",  //
                    "#r....@.#",  //
                    "#######2#",  //
                    "#######.#",  //
                    "#########"});
  scene.make_harmless();
  scene.set_on(0);
  REQUIRE(scene.world.party[1].senses.in_view.empty());

  const AsMember bob(scene.session, 1);
  CHECK(scene.view().companions_sightings().size() == 1);
  scene.press_at(1, "\t");
  CHECK(scene.body(1).at.y == 1);
}

TEST_CASE("members share light, change places, hand things over and mark cells") {
  PartyScene scene({
      "#######",  //
      "#@2...#",  //
      "#######",  //
  });
  scene.press_at(0, "v");
  CHECK((scene.view().is_veiled() && scene.view().stands_in_light()));
  scene.press_at(0, "l");
  CHECK((scene.body(0).at == core::Point{2, 1} && scene.body(1).at == core::Point{1, 1}));
  const int oil = scene.world.party[1].hero.oil;
  scene.press_at(0, "tc");
  CHECK(scene.world.party[1].hero.oil >= oil + 98);
  const int slot = scene.give(content::Item::healing);
  const int count = scene.world.hero().pack[slot].count;
  scene.press_at(0, "tb" + std::string(1, static_cast<char>('a' + slot)));
  CHECK(scene.world.hero().pack[slot].count == count - 1);
  CHECK_THAT(scene.screen_at(1), Contains("ada hands you"));
  scene.press_at(0, "xll!");
  CHECK_THAT(scene.screen_at(1), Contains("ada marks a place") && Contains("@1") && Contains("!"));
}

TEST_CASE("a follower keeps up round corners, and stops when a fight begins") {
  PartyScene scene({
      "##########",  //
      "#2@......#",  //
      "########.#",  //
      "#r.......#",  //
      "##########",  //
  });
  scene.press_at(1, "ta");
  scene.press_at(0, "lllllljj");
  CHECK(steps_between(scene.body(0).at, scene.body(1).at) <= 1);
  scene.set_on(0);
  scene.press_at(0, "\x1b.");
  CHECK_FALSE(scene.wait_at(1).is_following);
}

TEST_CASE("a seat that the party does not have does nothing") {
  PartyScene scene({
      "#####",  //
      "#@.2#",  //
      "#####",  //
  });
  const auto before = scene.session.hash();
  scene.press_at(2, "lQyes\r");
  CHECK(scene.session.hash() == before);
}

void check_replays(const protocol::Setup& setup, const protocol::Log& log,
                   const protocol::Fields& result) {
  engine::Run run(setup);
  for (const protocol::Event& event : protocol::decode_events(protocol::encode_events(log))) {
    // Whoever is drawn must not matter.
    run.look_through(static_cast<int>(run.events_applied() / 7) % run.game().party_size());
    run.apply(event);
  }
  CHECK_FALSE(run.disagreement());
  CHECK((result.empty() || run.ending().result == result));
}

TEST_CASE("bots at different speeds play party games, which replay to the same results") {
  for (const char* const mode :
       {"sprint-2", "sprint-3", "sprint-4", "arena-2", "arena-4", "descent-2"}) {
    for (int number = 0; number < 4; ++number) {
      const protocol::Setup setup = testing::setup_for(mode, "party" + std::to_string(number));
      INFO(mode << ' ' << number);
      const tools::PlayedGame game = tools::play_game(setup);
      CHECK(game.result.text("outcome") != "quit");
      check_replays(setup, game.log, game.result);
    }
  }
}

TEST_CASE("random events from every seat leave a party's game whole") {
  using protocol::key_of;
  constexpr std::string_view keys =
      "hjklyubnhjklyubnoooo\t\t\t\t\t>>>.5vtttabcdefgxX!izqrdgfm\r\r\x1b\x1b\x1b";
  constexpr std::array others{protocol::EventKind::time_out, protocol::EventKind::time_out,
                              protocol::EventKind::halt, protocol::EventKind::attach,
                              protocol::EventKind::detach};
  for (int number = 0; number < 45; ++number) {
    const int size = 2 + number % 3;
    const protocol::Setup setup = testing::setup_for(
        protocol::party_mode(party_modes()[number / 3 % 3], size), "mash" + std::to_string(number));
    INFO(setup.mode << ' ' << number);
    core::Stream rolls(setup.seed.world, "mashing");
    engine::Recorder recorder(setup);
    const Game& game = recorder.game();
    protocol::Screen screen;
    Viewport viewport;
    for (int step = 0; step < 2500 && !game.has_ended(); ++step) {
      const int seat = rolls.below(size);
      protocol::Event event =
          protocol::key_event(key_of(keys[rolls.below(static_cast<int>(keys.size()))]));
      if (rolls.percent(8)) {
        event = {.kind = others[rolls.below(others.size())], .value = game.wait(seat).number};
      }
      event.seat = rules::byte(seat);
      recorder.add(event);
      game.draw(screen, viewport, {.seat = rolls.below(size)});
      // Somebody can always move.
      bool can_anybody_move = false;
      for (int member = 0; member < size; ++member) {
        can_anybody_move = can_anybody_move || !game.wait(member).is_waiting;
      }
      REQUIRE(can_anybody_move);
    }
    recorder.add({.kind = protocol::EventKind::forced_end, .data = "stopped"});
    check_replays(setup, recorder.log(), recorder.result());
  }
}

}  // namespace
}  // namespace gloam::ui
