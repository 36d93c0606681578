#include <sys/resource.h>

#include "daemon/engines/verifier/verify.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {
namespace {

// Sums the time of this process and of its ended engines, so the figures are per core.
double processor_seconds() {
  double seconds = 0;
  for (const int whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  return seconds;
}

}  // namespace

Figures measure_replay(BenchFixture& fixture) { return time_replays(fixture, fixture.bot_games()); }

Figures time_replays(BenchFixture& fixture, const std::vector<protocol::Replay>& games) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = LocalEngines(fixture.settings(), sandbox).current().engine;
  double turns = 0;
  double whole_seconds = 0;
  double empty_seconds = 0;
  const auto time_verifying = [&](const protocol::Replay& replay) {
    const double start = processor_seconds();
    if (const auto verdict = daemon::verify(sandbox, engine, replay); !verdict.is_verified()) {
      throw std::runtime_error("a bot game was rejected: " + verdict.objection);
    }
    return processor_seconds() - start;
  };
  for (const protocol::Replay& game : games) {
    turns += static_cast<double>(game.result.number("turns"));
    whole_seconds += time_verifying(game);
    empty_seconds += time_verifying({.setup = game.setup, .commitments = game.commitments});
  }
  const auto count = static_cast<double>(games.size());
  return {{"turns_per_second", turns / whole_seconds},
          {"turns_per_second_without_start", turns / (whole_seconds - empty_seconds)},
          {"game_ms", 1000 * whole_seconds / count},
          {"empty_game_ms", 1000 * empty_seconds / count},
          {"game_to_empty_game_ratio", whole_seconds / empty_seconds}};
}

}  // namespace gloam::ops
