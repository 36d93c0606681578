#pragma once

#include <string>

#include "sql/store/games/game_lists.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// What follows the player's name, such as "the Lamplighter was slain by a rat in the Cellars".
std::string headline_after_name(const sql::GameSummary& game);

/// Each has a `label` and a `value`.
Views key_figures(const sql::GameSummary& game);

/// A sentence or two for a link's preview. It never passes a claim off as a result.
std::string game_description(const sql::GameSummary& game);

}  // namespace gloam::web
