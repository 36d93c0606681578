#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes replay_routes() { return {}; }

}  // namespace gloam::web
