#pragma once

#include <string>
#include <vector>

#include "daemon/play/open_game.hpp"

namespace gloam::daemon {

struct Gathering {
  /// The slot of the party's game, once there is one.
  std::string slot;
  /// Until then, a sentence about each member who is still awaited.
  std::vector<std::string> news;
};

/// Finds the unfinished game of the party that the request names. If there is none, it renews the
/// account's invitation, and starts the game once every member has asked for the same. With
/// `tells_others`, those who have not are told. Throws Refusal.
Gathering gather_party(sql::Connection& database, EngineArchive& archive,
                       const StartingRules& rules, const sql::Account& account,
                       const PlayRequest& request, bool tells_others);

}  // namespace gloam::daemon
