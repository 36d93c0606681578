#pragma once

#include "sql/store/games/game_lists.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

inline constexpr int most_charted_games = 40;

/// For `parts/results_chart`: the scores of these games, which come newest first, as bars.
View results_chart_view(const sql::GameList& games);

}  // namespace gloam::web
