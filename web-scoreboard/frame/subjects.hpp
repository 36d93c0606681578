#pragma once

#include "sql/store/games/game_lists.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

// What a path names. These throw an HttpError of 404.

sql::GameSummary named_game(const Call& call);
sql::Account named_player(const Call& call);

/// Also throws one of 403 until the game is revealed.
sql::GameSummary named_revealed_game(const Call& call);

}  // namespace gloam::web
