#include "daemon/engines/verifier/luck.hpp"

#include <catch2/catch.hpp>

#include <cmath>

#include "daemon/engines/verifier/verify.hpp"
#include "game/tools/batch/luck_totals.hpp"
#include "game/tools/bot/play.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::daemon {
namespace {

/// The stand-in claims what the player's name says. The log has three keys, and a resize after the
/// first.
std::optional<Luck> luck_claimed_by(const std::string& name) {
  const Sandbox sandbox;
  protocol::Replay replay{.setup = test::practice_setup("moth")};
  replay.setup.player = name;
  const protocol::Event escape = protocol::key_event(protocol::Key::escape);
  replay.log = {escape, protocol::resize_event({}), escape, escape};
  return test_luck(sandbox, Engine::load(sandbox, test::contents_of(test::stand_in_engine())),
                   replay);
}

/// The first of the rewinding bot's games in which it escaped often enough to be flagged.
protocol::Replay lucky_cheat() {
  for (int number = 1; number <= 200; ++number) {
    const protocol::Setup setup = test::practice_setup(std::to_string(number));
    const auto [game, deaths_undone] = tools::play_with_rewinds(setup, {}, {.most_deaths = 2000});
    if (deaths_undone > 0 && tools::count_luck(setup, game.log).flagged_at_million > 0) {
      return {.setup = setup,
              .commitments = protocol::commit_to(setup),
              .log = game.log,
              .result = game.result};
    }
  }
  throw std::runtime_error("no rewound game is flagged");
}

}  // namespace

TEST_CASE("a game is flagged when its product falls below the threshold") {
  Luck luck{.risks = {{.survivals = 0}, {.survivals = 0}, {.survivals = 0}}};
  CHECK(luck.log_product() == Approx(-3 * std::log10(65)));
  CHECK(luck.is_flagged(0.05));
  CHECK_FALSE(luck.is_flagged());
  luck.risks.push_back({.survivals = 17});  // 1 in 991,701
  CHECK_FALSE(luck.is_flagged());
  luck.risks.back().survivals = 16;
  CHECK(luck.is_flagged());
  CHECK_FALSE(Luck().is_flagged(0.05));
}

TEST_CASE("an honest game passes the luck test in the sandbox") {
  const Sandbox sandbox;
  const Engine engine = Engine::load(sandbox, test::contents_of(test::real_engine()));
  protocol::Replay replay = test::bot_replay("won");
  const auto luck = test_luck(sandbox, engine, replay);
  REQUIRE(luck);
  CHECK(luck->dangerous_commands > 0);
  CHECK_FALSE(luck->is_flagged());

  replay.setup.seed.action[0] ^= 1U;
  CHECK_THROWS_WITH(test_luck(sandbox, engine, replay), Catch::Contains("disagrees"));
}

TEST_CASE("a rewound game verifies and is flagged") {
  const Sandbox sandbox;
  const Engine engine = Engine::load(sandbox, test::contents_of(test::real_engine()));
  const protocol::Replay replay = lucky_cheat();
  CHECK(verify(sandbox, engine, replay).objection.empty());
  const auto luck = test_luck(sandbox, engine, replay);
  REQUIRE(luck);
  CHECK(luck->is_flagged());
  const tools::LuckCounts unconfined = tools::count_luck(replay.setup, replay.log);
  CHECK(std::ssize(luck->risks) == unconfined.risks);
  CHECK(luck->dangerous_commands == unconfined.commands_tried);
}

TEST_CASE("an engine without the luck test gives no result") {
  const Sandbox sandbox;
  const Engine engine = Engine::load(sandbox, test::contents_of(test::toy_engine()));
  CHECK_FALSE(test_luck(sandbox, engine, {.setup = test::practice_setup("moth")}));
}

TEST_CASE("an engine can claim only risks that the log has room for") {
  const auto luck = luck_claimed_by("gambler 3 0 5 0 3 6 63");
  REQUIRE(luck);
  REQUIRE(luck->risks.size() == 2);
  CHECK(luck->dangerous_commands == 3);
  CHECK(luck->risks[1].event == 3);
  CHECK(luck->risks[1].turn == 6);
  CHECK(luck->risks[1].survivals == 63);

  const auto [name, fault] =
      GENERATE(table<std::string, std::string>({{"gambler 1 4 5 9", "'event'"},
                                                {"gambler 2 2 5 9 2 5 9", "'event'"},
                                                {"gambler 1 1 5 9", "no command"},
                                                {"gambler 2 0 5 9 2 4 9", "'turn'"},
                                                {"gambler 1 0 5 -1", "'survivals'"},
                                                {"gambler 1 0 5 64", "'survivals'"},
                                                {"gambler 1 0 5 many", "'survivals'"},
                                                {"gambler 0 0 5 9", "'dangerous_commands'"},
                                                {"gambler 5", "'dangerous_commands'"}}));
  CHECK_THROWS_WITH(luck_claimed_by(name), Catch::Contains(fault));
}

}  // namespace gloam::daemon
