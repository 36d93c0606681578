#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response recording_page(const Call& call);
/// A browser hides why a handshake failed, so the page asks here.
Response recording_vacancy(const Call& call);
Response recording_socket(const Call& call);

}  // namespace gloam::web
