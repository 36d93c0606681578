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
  /// The Unix time at which the tournament is due to end.
  std::int64_t ends_at = 0;
  /// Whether the reader may see the game's live screens, dump and facts, though never its seed.
  bool may_see = false;
  /// The delay after which anybody may see the game's screens. Empty if they may not.
  std::optional<std::chrono::seconds> screen_delay;
};
/// Returns nothing unless the game is withheld. For a visitor, leave `reader` empty.
std::optional<Withholding> withholding_of(Connection& database, std::int64_t game_id,
                                          const std::optional<Account>& reader = std::nullopt);
/// The withheld game that the account is playing now, or 0.
std::int64_t withheld_live_game_of(Connection& database, const Account& player);

/// Returns the fields of a status or a result that tell nothing about the dungeon.
protocol::Fields public_facts(const protocol::Fields& facts);
/// Fills in the hidden facts of those withheld and private games that the reader may see.
void reveal_facts_to(Connection& database, GameList& games, const std::optional<Account>& reader);

/// Indexes, tallies and publishes what was held back of a tournament's games. Call it last in the
/// transaction that has set `closed_at`. A second call adds nothing.
void release_withheld(Connection& database, std::int64_t tournament_id);

}  // namespace gloam::sql
