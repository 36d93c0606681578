#include "ops/bench/long_game.hpp"

#include <algorithm>

#include "daemon/engine_host/blocking_engine.hpp"
#include "daemon/engine_host/questions.hpp"
#include "ops/local/engine_shelf.hpp"

namespace gloam::ops {

LongGame play_long_game(Workshop& workshop) {
  constexpr std::int64_t long_game_turns = 20'000;
  const daemon::Sandbox sandbox;
  const protocol::Replay game = workshop.bot_descents().front();
  daemon::BlockingEngine counter(sandbox,
                                 *EngineShelf(workshop.settings(), sandbox).current().engine.image);
  counter.ask(daemon::start_question(game.setup, {{"use", "view"}, {"seekable", "0"}}));
  for (const daemon::Question& question : daemon::history_questions(game.log)) {
    counter.ask(question);
  }
  const protocol::Fields goal{
      {"turn", std::to_string(std::min(long_game_turns, game.result.number("turns") * 99 / 100))}};
  const protocol::Fields there = counter.ask({{protocol::RequestKind::seek, goal.encode()}}).status;
  std::vector<protocol::Key> keys = keys_of(game.log);
  keys.resize(there.number("keys"));
  SshPlayer player = workshop.begin(game);
  for (const protocol::Key key : keys) {
    player.press(key);
  }
  player.await_quiet(std::chrono::seconds(1));
  return {std::move(player), there.number("turns"), keys.size()};
}

}  // namespace gloam::ops
