#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/timings.hpp"

namespace gloam::ops {

Figures measure_watch(BenchFixture& fixture) {
  using namespace std::chrono_literals;
  constexpr std::size_t keys_wanted = 800;
  Timings to_player;
  Timings to_watcher;
  Timings behind;
  for (const protocol::Replay& game : fixture.bot_games()) {
    if (to_player.count() >= keys_wanted) {
      break;
    }
    SshPlayer player = fixture.begin(game);
    const std::vector<protocol::Key> keys = keys_of(game.log);
    player.press(keys.front());
    SshPlayer watcher = fixture.watch(player);
    player.await_quiet(50ms);
    watcher.await_quiet(50ms);
    for (const protocol::Key key : std::span(keys).subspan(1)) {
      const auto start = Timings::Clock::now();
      player.press(key);
      if (player.await_output(200ms) > 0) {
        const auto shown = Timings::Clock::now();
        to_player.add_since(start);
        if (watcher.await_output(200ms) > 0) {
          behind.add_since(shown);
          to_watcher.add_since(start);
        }
      }
      // Drain this key's output, so that it is not mistaken for the answer to the next.
      player.await_quiet(2ms);
      watcher.await_quiet(2ms);
    }
  }
  return {{"behind_median_ms", behind.percentile(50)},
          {"behind_p99_ms", behind.percentile(99)},
          {"player_median_ms", to_player.percentile(50)},
          {"watcher_to_player_ratio", to_watcher.percentile(50) / to_player.percentile(50)},
          {"screens_seen_percent",
           100 * static_cast<double>(behind.count()) / static_cast<double>(to_player.count())}};
}

}  // namespace gloam::ops
