#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes api_routes() { return {}; }

}  // namespace gloam::web
