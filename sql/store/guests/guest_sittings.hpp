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

std::int64_t sittings_in_last_hour(Connection& database, std::int64_t account_id);

/// The player's open sitting, if it is at another node and that is silent. Otherwise 0.
std::int64_t stranded_sitting(Connection& database, std::int64_t account_id,
                              const std::string& game, std::int64_t node_id);

/// Ends the player's open sitting if it is at this node, or is `stranded_id` and still stranded.
void end_stranded_sitting(Connection& database, std::int64_t account_id, const std::string& game,
                          std::int64_t node_id, std::int64_t stranded_id);

/// There is no claim while the player has an open sitting.
std::optional<SittingClaim> begin_sitting(Connection& database, std::int64_t account_id,
                                          const std::string& game, std::int64_t node_id);

/// Returns whether it was still open, and so whether its folder may be stored in this transaction.
bool end_sitting(Connection& database, const SittingClaim& claim);

/// To whichever node has it, unless that is `spared_node`. Returns whether any was asked.
bool ask_to_hang_up(Connection& database, std::int64_t account_id, const std::string& game,
                    std::int64_t spared_node = 0);

struct ShownScreen {
  std::int64_t sitting_id = 0;
  std::int64_t version = 0;
  /// Its difference from a blank screen.
  std::string cells;
  bool is_attended = false;
  std::int64_t idle_seconds = 0;
};

void save_shown_screens(Connection& database, std::span<const ShownScreen> screens);

/// Of these sittings, those that have been ended.
std::vector<std::int64_t> ended_sittings(Connection& database,
                                         const std::vector<std::int64_t>& ids);

struct ScreenNews {
  /// If not, there is no other news.
  bool is_watchable = false;
  bool has_ended = false;
  bool is_attended = false;
  std::string title;
  std::int64_t version = 0;
  /// Empty if the asker has this version.
  std::string cells;
};

/// In the order of `known`, of which only the ids and versions count.
std::vector<ScreenNews> screen_news(Connection& database, std::span<const ShownScreen> known);

/// Those whose player is there, with the verdict `reported`.
GameList live_guest_games(Connection& database);

struct OpenSitting {
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::string game;
};
std::vector<OpenSitting> open_sittings_at(Connection& database, std::int64_t node_id);

}  // namespace gloam::sql
