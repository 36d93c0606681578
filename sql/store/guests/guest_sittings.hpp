#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

struct SittingClaim {
  std::int64_t id = 0;
  std::string token;
};

bool has_open_sitting(Connection& database, std::int64_t account_id, const std::string& game);
std::int64_t sittings_in_last_hour(Connection& database, std::int64_t account_id);

/// Returns the id of the player's open sitting if it is at another, silent node, or else 0.
std::int64_t stranded_sitting(Connection& database, std::int64_t account_id,
                              const std::string& game, std::int64_t node_id);

/// Ends the player's open sitting if it is at this node, or is `stranded_id` and still stranded.
void end_stranded_sitting(Connection& database, std::int64_t account_id, const std::string& game,
                          std::int64_t node_id, std::int64_t stranded_id);

/// Returns nothing if the player already has an open sitting of the game.
std::optional<SittingClaim> begin_sitting(Connection& database, std::int64_t account_id,
                                          const std::string& game, std::int64_t node_id);

/// Returns whether the sitting was still open. Only then may this transaction store its folder.
bool end_sitting(Connection& database, const SittingClaim& claim);

/// Asks the sitting's node to hang up on it, unless that is `spared_node`. Returns whether it did.
bool ask_to_hang_up(Connection& database, std::int64_t account_id, const std::string& game,
                    std::int64_t spared_node = 0);

struct ShownScreen {
  std::int64_t sitting_id = 0;
  std::int64_t version = 0;
  /// The screen, encoded as its difference from a blank one.
  std::string cells;
  bool is_attended = false;
  std::int64_t idle_seconds = 0;
};

void save_shown_screens(Connection& database, std::span<const ShownScreen> screens);

/// Returns those of the sittings that have been ended.
std::vector<std::int64_t> ended_sittings(Connection& database,
                                         const std::vector<std::int64_t>& ids);

struct ScreenNews {
  /// If this is false, the other fields mean nothing.
  bool is_watchable = false;
  bool has_ended = false;
  bool is_attended = false;
  std::string title;
  std::int64_t version = 0;
  /// Empty if the caller already has this version.
  std::string cells;
};

/// Answers in the order of `known`, of which only the ids and versions are read.
std::vector<ScreenNews> screen_news(Connection& database, std::span<const ShownScreen> known);

/// Returns the sittings whose player is connected. Each has the verdict `reported`.
GameList live_guest_games(Connection& database);

struct OpenSitting {
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::string game;
};
std::vector<OpenSitting> open_sittings_at(Connection& database, std::int64_t node_id);

}  // namespace gloam::sql
