#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response front_page(const Call& call);
Response scores_page(const Call& call);
Response player_page(const Call& call);
Response statistics_page(const Call& call);
Response search_page(const Call& call);

}  // namespace gloam::web
