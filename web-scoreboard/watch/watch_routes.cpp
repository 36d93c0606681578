#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes watch_routes() { return {}; }

}  // namespace gloam::web
