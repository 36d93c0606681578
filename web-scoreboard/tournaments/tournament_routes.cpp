#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes tournament_routes() { return {}; }

}  // namespace gloam::web
