#include "ops/bench/load/population.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gloam::ops {

Headcount headcount_of(const LoadSizes& sizes, int default_players) {
  const int players = sizes.players.value_or(default_players);
  const int watchers = sizes.watchers.value_or(players);
  const int watched = sizes.watched.value_or(std::clamp(watchers / 10, 1, players));
  if (watched > players) {
    throw std::runtime_error(
        fmt::format("--watched is {}, but there are only {} players", watched, players));
  }
  return {players, watchers, watched};
}

void lift_limits_for_swarm(BenchFixture& fixture) {
  fixture.add_server_settings({"limits.connections=1000000", "limits.viewers=1000000",
                               "limits.game_starts_per_hour=1000000", "node.drain_seconds=1"});
}

Population::Population(BenchFixture& fixture, const Headcount& full, const std::string& keys,
                       std::size_t script_length)
    : fixture_(fixture),
      full_(full),
      scripts_(record_scripts(fixture, keys, std::min(full.players, 32), script_length)),
      swarm_(fixture.ssh_port(), fixture.key()) {}

void Population::grow_to(int players, int watchers) {
  invite(players, watchers);
  swarm_.settle();
}

void Population::invite(int players, int watchers) {
  for (const sql::Account& account :
       fixture_.add_accounts(players - static_cast<int>(swarm_.player_count()))) {
    swarm_.add_player(
        script_typist(account.name, scripts_[swarm_.player_count() % scripts_.size()]));
  }
  for (auto index = static_cast<std::int64_t>(swarm_.watcher_count()); index < watchers; ++index) {
    swarm_.add_watcher(index * full_.watched / full_.watchers % players);
  }
}

void print_last_failure(const SwarmStats& stats) {
  if (stats.failures > 0) {
    fmt::print(stderr, "gloam: {} connections failed; the last: {}\n", stats.failures,
               stats.last_failure);
  }
}

}  // namespace gloam::ops
