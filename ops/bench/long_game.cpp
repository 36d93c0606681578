#include "ops/bench/long_game.hpp"

#include "daemon/engine_host/blocking_engine.hpp"
#include "daemon/engine_host/questions.hpp"
#include "ops/local/engine_shelf.hpp"

namespace gloam::ops {
namespace {

constexpr std::int64_t long_game_turns = 20'000;

/// Returns the turns that `log` then takes, or nothing if the character dies or cannot move.
std::optional<std::int64_t> lengthen(protocol::Log& log, daemon::BlockingEngine& engine) {
  protocol::Log pacing{protocol::key_event(protocol::Key::escape)};
  for (int round = 0; round < 25; ++round) {
    for (const char step : {'h', 'l', 'k', 'j'}) {
      pacing.push_back(protocol::key_event(protocol::key_of(step)));
    }
  }
  for (const daemon::Question& question : daemon::history_questions(log)) {
    engine.ask(question);
  }
  while (log.size() < 2 * long_game_turns) {
    log.insert(log.end(), pacing.begin(), pacing.end());
    const protocol::Fields status = engine.ask(daemon::history_questions(pacing).front()).status;
    if (status.number("ended") != 0) {
      break;
    }
    if (status.number("turns") >= long_game_turns) {
      return status.number("turns");
    }
  }
  return std::nullopt;
}

}  // namespace

LongGame play_long_game(Workshop& workshop) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = EngineShelf(workshop.settings(), sandbox).current().engine;
  for (const protocol::Replay& game : workshop.bot_games()) {
    daemon::BlockingEngine trial(sandbox, *engine.image);
    trial.ask(daemon::start_question(game.setup, {{"use", "view"}, {"seekable", "0"}}));
    protocol::Log log = game.log;
    log.resize(log.size() * 3 / 4);
    if (const auto turns = lengthen(log, trial)) {
      const std::vector<protocol::Key> keys = keys_of(log);
      SshPlayer player = workshop.begin(game);
      for (const protocol::Key key : keys) {
        player.press(key);
      }
      player.await_quiet(std::chrono::seconds(1));
      return {std::move(player), *turns, keys.size()};
    }
  }
  throw std::runtime_error("no bot game could be made to last 20,000 turns");
}

}  // namespace gloam::ops
