#pragma once

#include <span>

#include "game/protocol/wire/messages.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct SampleGame {
  std::string mode;
  protocol::Ending ending;
};

/// This player has a fifth of the first 100,000 games. The others are `player1` and so on.
inline constexpr const char* synthetic_veteran = "veteran";
inline constexpr int synthetic_player_count = 20'000;
/// The rulesets are `ruleset0` and so on, in order of time. Each three are a version, from `0.0`.
inline constexpr int synthetic_ruleset_count = 12;

/// Only benchmarks use this. It adds ended games with verdicts, up to the id `total`, to a database
/// that has no real ones. They copy the samples' endings, and have no seeds or logs.
/// docs/reference/performance.md says what is varied.
void add_synthetic_games(Connection& database, std::span<const SampleGame> samples,
                         std::int64_t total);

}  // namespace gloam::sql
