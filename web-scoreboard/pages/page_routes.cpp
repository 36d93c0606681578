#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes page_routes() { return {}; }

}  // namespace gloam::web
