#pragma once

#include <memory>

#include "daemon/server/server.hpp"
#include "web-scoreboard/site/site_settings.hpp"

namespace gloam::web {

/// Serves the site on threads of its own, so that no page can delay a key, until the result is
/// destroyed. That must be after the players' loop has stopped. Throws Refusal for a bad setting.
std::shared_ptr<void> open_scoreboard(const daemon::Premises& premises,
                                      const SiteSettings& settings, daemon::Port port);

}  // namespace gloam::web
