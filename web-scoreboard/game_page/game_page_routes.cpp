#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes game_page_routes() { return {}; }

}  // namespace gloam::web
