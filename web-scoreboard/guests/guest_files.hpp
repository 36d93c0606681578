#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response guest_log_file(const Call& call);
Response guest_dump_file(const Call& call);
Response guest_options_file(const Call& call);
Response guest_ttyrec_file(const Call& call);

/// Serves text that a game or a player wrote.
Response users_text_file(std::string_view bytes);

}  // namespace gloam::web
