#pragma once

#include "sql/store/games/feeds.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response answer_line_feed(const Call& call, const sql::Feed& feed);

}  // namespace gloam::web
