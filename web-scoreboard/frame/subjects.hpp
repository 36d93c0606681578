#pragma once

#include "sql/store/games/game_lists.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

// These look up what the path names. They throw an HttpError of 404, or 410 for a removed game.

sql::GameSummary named_game(const Call& call);
sql::Account named_player(const Call& call);

/// Also throws an HttpError of 403 until the game is revealed.
sql::GameSummary named_revealed_game(const Call& call);

}  // namespace gloam::web
