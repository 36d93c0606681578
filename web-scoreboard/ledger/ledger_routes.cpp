#include "web-scoreboard/site/route.hpp"

namespace gloam::web {

Routes ledger_routes() { return {}; }

}  // namespace gloam::web
