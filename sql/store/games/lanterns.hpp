#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/protocol/log/event.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

// The lanterns of the dead. docs/reference/game.md has the rules.

/// Returns the events that put other players' lanterns into a new ranked game of these rules.
protocol::Log lanterns_for(Connection& database, const Account& finder, const std::string& version);

/// Whether the game's character has left a lantern.
bool leaves_lantern(const GameSummary& game);

/// Call this when a game has been verified. It sets out the game's own lantern, and lights a
/// window for each that it carried home.
void settle_lanterns(Connection& database, std::int64_t game_id);

/// Returns false if the account has no such lantern, or its words or its window are there already.
bool set_last_words(Connection& database, const Account& account, std::int64_t game_id,
                    const std::string& words);
bool awaits_last_words(Connection& database, const GameSummary& game);

struct LitWindow {
  std::int64_t game_id = 0;
  std::string player;
  std::int64_t depth = 0;
  std::string last_words;
  /// Empty if the carrier is private.
  std::string carrier;
  std::int64_t carrying_game_id = 0;
};

/// Returns the latest first. An `account_id` of 0 gives one window for each player.
std::vector<LitWindow> lit_windows(Connection& database, std::int64_t account_id, int most);

}  // namespace gloam::sql
