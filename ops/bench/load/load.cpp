#include <fmt/core.h>

#include <algorithm>

#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/load/population.hpp"

namespace gloam::ops {
namespace {

constexpr int warm_up_seconds = 2;

// Gaps between keys are up to a fifth shorter than the mean.
std::size_t strokes_for(int seconds) {
  return static_cast<std::size_t>(seconds + warm_up_seconds) * 5 / 2 + 2;
}

double figure_named(const Figures& figures, const std::string& name) {
  return std::ranges::find(figures, name, &Figure::name)->value;
}

Figures play_under_load(BenchFixture& fixture, Swarm& swarm, int seconds) {
  swarm.play(std::chrono::seconds(warm_up_seconds), {});
  const SwarmStats warm_up = swarm.take_stats();
  print_last_failure(warm_up);

  // Reading the processes' usage takes time, so it is done while nobody types.
  const ProcessUsage before(fixture.server_id());
  const double own_before = own_seconds();
  const double idle_before = idle_seconds();
  const auto start = Swarm::Clock::now();
  swarm.play(std::chrono::seconds(seconds), {});
  const double elapsed = std::chrono::duration<double>(Swarm::Clock::now() - start).count();
  const double own = own_seconds() - own_before;
  const double idle = idle_seconds() - idle_before;
  const ProcessUsage after(fixture.server_id());
  const ServerShares used = after.seconds_since(before);

  SwarmStats stats = swarm.take_stats();
  print_last_failure(stats);
  return {
      {"players", static_cast<double>(swarm.player_count())},
      {"players_waiting", static_cast<double>(swarm.waiting_count())},
      {"watchers", static_cast<double>(swarm.watcher_count())},
      {"viewers", after.counts().viewers},
      {"median_ms", stats.keys.percentile(50)},
      {"p99_ms", stats.keys.percentile(99)},
      {"worst_ms", stats.keys.percentile(100)},
      {"within_25_ms_percent", 100 * stats.answered_in_time / (stats.answered + stats.unanswered)},
      {"keys_per_second", stats.answered / elapsed},
      {"answered_keys", stats.answered},
      {"unanswered_keys", stats.unanswered},
      {"games_ended", stats.games_ended},
      {"failures", warm_up.failures + stats.failures},
      {"frames_per_second", stats.frames / elapsed},
      {"watchers_served", stats.watchers_served},
      {"server_us_per_key", used.total() * 1e6 / std::max(stats.answered, 1.0)},
      {"daemon_cores", used.daemon / elapsed},
      {"connections_cores", used.connections / elapsed},
      {"engines_cores", used.engines / elapsed},
      {"viewers_cores", used.viewers / elapsed},
      {"postgres_cores", used.postgres / elapsed},
      {"generator_cores", own / elapsed},
      {"idle_cores", idle / elapsed},
      {"generator_delay_p99_ms", stats.own_delays.percentile(99)},
      {"server_mib", after.kib().total() / 1024}};
}

}  // namespace

Figures measure_load(BenchFixture& fixture) {
  const LoadSizes& sizes = fixture.sizes();
  const Headcount full = headcount_of(sizes, 2000);
  const int seconds = sizes.seconds.value_or(30);
  lift_limits_for_swarm(fixture);
  Population population(fixture, full, sizes.keys.value_or("bot"), strokes_for(seconds));
  population.grow_to(full.players, full.watchers);
  return play_under_load(fixture, population.swarm(), seconds);
}

Figures measure_overload(BenchFixture& fixture) {
  const LoadSizes& sizes = fixture.sizes();
  const Headcount full = headcount_of(sizes, 4000);
  const int seconds = sizes.seconds.value_or(60);
  lift_limits_for_swarm(fixture);
  Population population(fixture, full, sizes.keys.value_or("bot"), strokes_for(seconds));
  population.grow_to(std::max(full.players / 4, 1), full.watchers / 4);
  population.invite(full.players, full.watchers);
  return play_under_load(fixture, population.swarm(), seconds);
}

Figures measure_ramp(BenchFixture& fixture) {
  const LoadSizes& sizes = fixture.sizes();
  const Headcount full = headcount_of(sizes, 4000);
  const int seconds = sizes.seconds.value_or(15);
  const int steps = std::min(sizes.steps.value_or(8), full.players);
  lift_limits_for_swarm(fixture);
  Population population(fixture, full, sizes.keys.value_or("bot"), steps * strokes_for(seconds));
  Figures figures;
  double most_players = 0;
  for (int step = 1; step <= steps; ++step) {
    const int players = full.players * step / steps;
    Figures found;
    try {
      population.grow_to(players, full.watchers * step / steps);
      found = play_under_load(fixture, population.swarm(), seconds);
    } catch (const std::runtime_error& error) {
      if (step == 1) {
        throw;
      }
      fmt::print(stderr, "gloam: at {} players: {}\n", players, error.what());
      figures.push_back({"failed_at_players", static_cast<double>(players)});
      break;
    }
    for (const Figure& figure : found) {
      figures.push_back({fmt::format("at_{}_{}", players, figure.name), figure.value});
    }
    if (figure_named(found, "within_25_ms_percent") < 99 || figure_named(found, "failures") > 0) {
      break;
    }
    most_players = players;
  }
  figures.push_back({"most_players_in_time", most_players});
  return figures;
}

}  // namespace gloam::ops
