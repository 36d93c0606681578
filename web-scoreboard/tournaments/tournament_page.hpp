#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response tournament_page(const Call& call);

}  // namespace gloam::web
