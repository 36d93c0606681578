#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes feed_routes() { return {}; }

}  // namespace gloam::web
