#include "game/engine/run/luck_test.hpp"

#include <catch2/catch.hpp>

#include "game/engine/uses/use.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/tools/batch/report.hpp"
#include "game/tools/bot/play.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::engine {
namespace {

std::vector<LuckTest::Risk> risks_in(LuckTest& test, const protocol::Log& log) {
  std::vector<LuckTest::Risk> risks;
  for (const protocol::Event& event : log) {
    if (const auto risk = test.apply(event)) {
      risks.push_back(*risk);
    }
  }
  return risks;
}

/// A naive bot dies often, and soon.
tools::PlayedGame reckless_cheat(const protocol::Setup& setup) {
  return tools::play_with_rewinds(setup, {.policy = tools::Policy::naive}, {.most_deaths = 300})
      .game;
}

/// In some games the first death is one that no dice can avert.
protocol::Setup setup_with_risks() {
  for (int seed = 0;; ++seed) {
    REQUIRE(seed < 20);
    protocol::Setup setup = test::practice_setup(std::to_string(seed));
    if (LuckTest test(setup); !risks_in(test, reckless_cheat(setup).log).empty()) {
      return setup;
    }
  }
}

}  // namespace

TEST_CASE("changing the dice changes every roll and leaves the looks of items") {
  const protocol::Setup setup = test::practice_setup("moth");
  protocol::Setup other = setup;
  other.seed.action = protocol::digest("other dice");
  ui::Game changed(other);
  ui::Game unchanged(other);
  changed.change_dice(setup.seed.action);
  // Before any roll, games in one world differ only in their looks.
  CHECK(changed.hash() == unchanged.hash());
  CHECK(changed.hash() != ui::Game(setup).hash());

  ui::Game original(setup);
  for (const protocol::Event& event :
       tools::play_game(setup, {.policy = tools::Policy::naive}).log) {
    for (ui::Game* game : {&original, &changed, &unchanged}) {
      game->apply(event);
    }
  }
  CHECK(changed.status() == original.status());
  CHECK(changed.rolls_drawn() == original.rolls_drawn());
  CHECK(unchanged.rolls_drawn() != original.rolls_drawn());
}

TEST_CASE("the luck test is repeatable and leaves the real game as it was") {
  const protocol::Setup setup = setup_with_risks();
  const tools::PlayedGame played = reckless_cheat(setup);
  LuckTest first(setup);
  LuckTest second(setup);
  const auto risks = risks_in(first, played.log);
  REQUIRE_FALSE(risks.empty());
  CHECK(risks == risks_in(second, played.log));
  CHECK_FALSE(first.run().disagreement());
  CHECK(first.run().ending().result == played.result);
}

TEST_CASE("a risk's survivals are those of the documented trial keys") {
  const protocol::Setup setup = setup_with_risks();
  const protocol::Log log = reckless_cheat(setup).log;
  LuckTest test(setup);
  const auto risks = risks_in(test, log);
  REQUIRE_FALSE(risks.empty());
  const LuckTest::Risk risk = risks.back();
  ui::Game before(setup);
  for (const protocol::Event& event : std::span(log).first(risk.event)) {
    before.apply(event);
  }
  int deaths = 0;
  for (int trial = 0; trial < 64; ++trial) {
    ui::Game game = before;
    game.change_dice(protocol::digest_parts({"gloam luck trial", protocol::view(setup.seed.action),
                                             std::to_string(risk.event), std::to_string(trial)}));
    game.apply(log[risk.event]);
    deaths += game.has_died() ? 1 : 0;
  }
  CHECK(risk.survivals == 64 - deaths);
  CHECK(risk.turn == before.turns());
}

TEST_CASE("the command that kills the player is judged dangerous but is no risk survived") {
  const protocol::Replay replay = test::bot_replay("died");
  LuckTest test(replay.setup);
  for (const protocol::Event& event : replay.log) {
    const auto risk = test.apply(event);
    if (test.run().game().has_ended()) {
      CHECK_FALSE(risk);
    }
  }
  CHECK(test.foresaw_death());
  CHECK(test.commands_tried() < replay.result.number("keys") / 2);
}

TEST_CASE("an engine that tests luck takes only histories") {
  protocol::Fields start = protocol::to_fields(test::practice_setup("moth"));
  start.set("use", "luck");
  CHECK(protocol::lists(hello().text("uses"), "luck"));
  CHECK_THROWS_AS(start_use(start)->answer({protocol::RequestKind::display}),
                  protocol::FormatError);
}

TEST_CASE("the bot's report counts flagged games by the deaths undone") {
  protocol::start_crypto();
  const tools::BatchTotals tally =
      tools::play_batch({.mode = "sprint",
                         .seed = "moth",
                         .games = 3,
                         .policy = tools::Policy::naive,
                         .luck = true,
                         .rewinds = {.most_deaths = 40, .far = GENERATE(false, true)}});
  REQUIRE(tally.luck.bands.contains(32));
  CHECK(tally.luck.all.games == 3);
  CHECK(tally.luck.bands.at(32).games == 3);
  CHECK(tally.luck.all.commands_tried > 0);
  CHECK(test::contains(text_report(tally, "moth"), "  32 to 63  "));
  CHECK(test::contains(json_report(tally, "moth"), "\"fewest\": 32"));
}

}  // namespace gloam::engine
