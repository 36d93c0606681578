#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response guest_log_file(const Call& call);
Response guest_dump_file(const Call& call);
Response guest_options_file(const Call& call);
Response guest_ttyrec_file(const Call& call);

}  // namespace gloam::web
