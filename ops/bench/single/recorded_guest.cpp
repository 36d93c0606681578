#include "daemon/base/system/files.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/fixtures/timings.hpp"
#include "ops/bench/single/nethack_player.hpp"

namespace gloam::ops {

using namespace std::chrono_literals;

// Opening and closing the pack always gets an answer, and never ends the game.
Figures measure_recorded(BenchFixture& fixture) {
  constexpr int sitting_keys = 5000;
  constexpr int player_count = 50;
  const auto settings = fixture.folder() / "recorded.toml";
  daemon::write_file(settings, "[guests.games.nethack]\nrecorded = true\n");
  fixture.stop_server();
  fixture.add_server_options({"--config", settings});
  const auto nth_key = [](int count) {
    return count % 2 == 0 ? protocol::key_of('i') : protocol::Key::escape;
  };

  SshPlayer own = fixture.connect("play sprint");
  own.await_quiet(200ms);
  own.press(protocol::Key::enter);
  own.await_quiet(200ms);
  SshPlayer guest = begin_nethack(fixture);
  Timings own_keys;
  Timings guest_keys;
  for (int count = 0; count < sitting_keys; ++count) {
    time_key(own, nth_key(count), own_keys, 1ms);
    time_key(guest, nth_key(count), guest_keys, 1ms);
  }
  Timings resumes;
  for (int count = 0; count < 5; ++count) {
    const auto start = Timings::Clock::now();
    fixture.connect_as(guest.name(), "play nethack").await_text("Dlvl:1");
    resumes.add_since(start);
  }

  std::vector<SshPlayer> players;
  players.push_back(begin_nethack(fixture));
  const double before = ProcessUsage(fixture.server_id()).kib().total();
  while (players.size() <= player_count) {
    players.push_back(begin_nethack(fixture));
  }
  const double after = ProcessUsage(fixture.server_id()).kib().total();
  return {{"key_median_ms", guest_keys.percentile(50)},
          {"own_key_median_ms", own_keys.percentile(50)},
          {"key_to_own_key_ratio", guest_keys.percentile(50) / own_keys.percentile(50)},
          {"resume_median_ms", resumes.percentile(50)},
          {"player_kib", (after - before) / player_count}};
}

}  // namespace gloam::ops
