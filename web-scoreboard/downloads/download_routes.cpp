#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes download_routes() { return {}; }

}  // namespace gloam::web
