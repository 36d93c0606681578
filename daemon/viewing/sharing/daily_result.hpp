#pragma once

#include <string>

#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {

/// Returns a few lines for a player of a daily challenge to paste, or nothing for any other game.
/// They have only what the standings show. `site` may be empty.
std::string daily_result(const std::string& site, const sql::GameSummary& game);

}  // namespace gloam::daemon
