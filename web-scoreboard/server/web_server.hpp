#pragma once

#include <memory>

#include "daemon/server/server.hpp"
#include "web-scoreboard/frame/site_settings.hpp"

namespace gloam::web {

/// Serves the site on threads of its own, so that no page can delay a key, until the result is
/// destroyed. That must be after the players' loop has stopped. Throws Refusal for a bad setting.
std::shared_ptr<void> start_web_server(const daemon::ServerParts& parts,
                                       const SiteSettings& settings, daemon::Port port);

}  // namespace gloam::web
