#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"

namespace gloam::ops {

Figures measure_memory(BenchFixture& fixture) {
  using namespace std::chrono_literals;
  constexpr int player_count = 100;
  const auto& games = fixture.bot_games();
  const pid_t server = fixture.server_id();
  // The first player is not counted: it pays one-time costs, such as loaded libraries.
  const SshPlayer first = fixture.begin(games.back());
  const ServerShares before = ProcessUsage(server).kib();

  std::vector<SshPlayer> players;
  for (int index = 0; index < player_count; ++index) {
    const protocol::Replay& game = games[index % games.size()];
    SshPlayer& player = players.emplace_back(fixture.begin(game));
    // Each plays almost to the end, so that every engine holds as much as it ever will.
    const protocol::Log& log = game.log;
    for (const protocol::Event& event : std::span(log).first(log.size() * 9 / 10)) {
      if (event.kind == protocol::EventKind::key) {
        player.press(event.key());
      }
    }
    player.await_quiet(50ms);
  }
  const ServerShares after = ProcessUsage(server).kib();
  const double in_daemon = (after.daemon - before.daemon) / player_count;
  const double in_connection = (after.connections - before.connections) / player_count;
  const double in_engine = (after.engines - before.engines) / player_count;
  return {{"player_kib", in_daemon + in_connection + in_engine},
          {"daemon_kib", in_daemon},
          {"connection_kib", in_connection},
          {"engine_kib", in_engine},
          {"engine_to_daemon_ratio", in_engine / (in_daemon + in_connection)}};
}

}  // namespace gloam::ops
