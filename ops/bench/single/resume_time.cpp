#include <thread>

#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/long_game.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/fixtures/timings.hpp"

namespace gloam::ops {
namespace {

// The old engine must be gone, or resuming would have nothing to replay.
void await_no_engines(pid_t server) {
  using namespace std::chrono_literals;
  const auto deadline = Timings::Clock::now() + 10s;
  while (ProcessUsage(server).counts().engines > 0) {
    if (Timings::Clock::now() > deadline) {
      throw std::runtime_error("an engine outlived its player's connection");
    }
    std::this_thread::sleep_for(5ms);
  }
  std::this_thread::sleep_for(50ms);
}

}  // namespace

Figures measure_resume(BenchFixture& fixture) {
  constexpr int rounds = 21;
  const pid_t server = fixture.server_id();

  std::optional<LongGame> game = play_long_game(fixture);
  const std::string veteran = game->player.name();
  const std::int64_t turns = game->turns;
  const std::size_t keys = game->keys;
  game.reset();
  const std::string novice = fixture.begin(fixture.bot_games().front()).name();

  const auto time_return = [&](const std::string& name, const std::string& mark, Timings& timings) {
    await_no_engines(server);
    const auto start = Timings::Clock::now();
    SshPlayer player = fixture.connect_as(name, "play practice");
    player.await_text(mark);
    timings.add_since(start);
  };
  Timings to_long;
  Timings to_new;
  for (int round = 0; round < rounds; ++round) {
    time_return(veteran, "Turn " + std::to_string(turns), to_long);
    time_return(novice, "recommended", to_new);
  }
  return {{"median_ms", to_long.percentile(50)},
          {"worst_ms", to_long.percentile(100)},
          {"new_game_median_ms", to_new.percentile(50)},
          {"long_to_new_game_ratio", to_long.percentile(50) / to_new.percentile(50)},
          {"turns", static_cast<double>(turns)},
          {"keys", static_cast<double>(keys)}};
}

}  // namespace gloam::ops
