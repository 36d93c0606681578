#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes play_routes() { return {}; }

}  // namespace gloam::web
