#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response guest_games_page(const Call& call);
Response guest_board_page(const Call& call);
Response guest_result_page(const Call& call);

}  // namespace gloam::web
