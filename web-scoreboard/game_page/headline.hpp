#pragma once

#include <string>

#include "sql/store/game_lists.hpp"
#include "web-scoreboard/site/view.hpp"

namespace gloam::web {

/// Whether its player keeps it from watchers, so that nothing of its course may be shown yet.
bool is_played_in_private(const sql::GameSummary& game);

/// What follows the player's name, such as "the Lamplighter was slain by a rat in the Cellars".
std::string headline_after_name(const sql::GameSummary& game);

/// Each has a `label` and a `value`.
Views key_figures(const sql::GameSummary& game);

/// A sentence or two for a link's preview. It never passes a claim off as a result.
std::string game_description(const sql::GameSummary& game);

}  // namespace gloam::web
