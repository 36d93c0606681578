#include <thread>

#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/timings.hpp"
#include "sql/store/games/leases.hpp"

namespace gloam::ops {
namespace {

using namespace std::chrono_literals;

// The pause lets every process go idle between keys, as happens when a person types.
constexpr auto pause_between_keys = 2ms;

}  // namespace

Figures measure_key(BenchFixture& fixture) {
  constexpr std::size_t keys_wanted = 2000;
  SshPlayer lobby = fixture.connect("");
  sql::Connection database(fixture.database_url());
  const std::int64_t node = sql::add_node(database);
  Timings in_game;
  Timings in_lobby;
  Timings commits;
  std::size_t bytes = 0;
  for (const protocol::Replay& game : fixture.bot_games()) {
    if (in_game.count() >= keys_wanted) {
      break;
    }
    SshPlayer player = fixture.begin(game);
    player.await_quiet(50ms);
    for (const protocol::Event& event : game.log) {
      if (event.kind != protocol::EventKind::key) {
        continue;
      }
      // The three timings take turns, so that changes in the machine's speed affect all alike.
      bytes += time_key(player, event.key(), in_game, pause_between_keys);
      time_key(lobby, in_lobby.count() % 2 == 0 ? protocol::Key::down : protocol::Key::up, in_lobby,
               pause_between_keys);
      const auto start = Timings::Clock::now();
      sql::report_node_alive(database, node);
      commits.add_since(start);
      std::this_thread::sleep_for(pause_between_keys);
    }
  }
  return {{"median_ms", in_game.percentile(50)},
          {"p99_ms", in_game.percentile(99)},
          {"lobby_key_median_ms", in_lobby.percentile(50)},
          {"bare_commit_median_ms", commits.percentile(50)},
          {"key_to_lobby_key_and_commit_ratio",
           in_game.percentile(50) / (in_lobby.percentile(50) + commits.percentile(50))},
          {"mean_answer_bytes", static_cast<double>(bytes) / static_cast<double>(in_game.count())}};
}

}  // namespace gloam::ops
