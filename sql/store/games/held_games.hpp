#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/games/live_id.hpp"

namespace gloam::sql {

/// A game that a living node holds, as it stood about a second ago.
struct GameInPlay {
  LiveId id;
  std::string player;
  bool is_withheld = false;
  /// The part of the status that anybody may know.
  protocol::Fields status;
  std::int64_t idle_seconds = 0;
};

/// Leaves out the games of players who refuse watchers.
std::vector<GameInPlay> games_at_other_nodes(Connection& database, std::int64_t node_id);
/// Returns the players with a game at this node who do not refuse watchers.
std::set<std::string> public_players_at(Connection& database, std::int64_t node_id);

/// Looks at this node and at every other live one. The name may be in any letter case.
std::vector<GameInPlay> games_in_play_of(Connection& database, const std::string& player,
                                         std::int64_t node_id);

}  // namespace gloam::sql
