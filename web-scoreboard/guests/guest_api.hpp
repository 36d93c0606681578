#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

// openapi.json describes every field. Fields may be added but never changed.

Response api_guest_games(const Call& call);
Response api_guest_board(const Call& call);
Response api_guest_result(const Call& call);
Response api_player_guest_results(const Call& call);
Response api_player_recordings(const Call& call);

}  // namespace gloam::web
