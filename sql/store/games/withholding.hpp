#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "sql/connection/connection.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// Why a game is withheld, and what one reader may see of it all the same.
struct Withholding {
  std::string tournament;
  /// The Unix time at which it is due to end.
  std::int64_t ends_at = 0;
  /// Its screens as they come, its dump and its facts, but never its seed.
  bool may_see = false;
  /// How late anybody may see its screens, if at all.
  std::optional<std::chrono::seconds> screen_delay;
};
/// Empty unless the game is withheld. A guest is no reader.
std::optional<Withholding> withholding_of(Connection& database, std::int64_t game_id,
                                          const std::optional<Account>& reader = std::nullopt);
/// The withheld game that the account is playing now, or 0.
std::int64_t withheld_live_game_of(Connection& database, const Account& player);

/// Those of a status or a result that tell nothing of the dungeon.
protocol::Fields public_facts(const protocol::Fields& facts);
/// Gives all their facts back to those of the withheld and private games that the reader may see.
void restore_facts(Connection& database, GameList& games, const std::optional<Account>& reader);

/// Indexes, tallies and publishes what was held back of a tournament's games. Call it last in the
/// transaction that has set `closed_at`. A second call adds nothing.
void release_withheld(Connection& database, std::int64_t tournament_id);

}  // namespace gloam::sql
