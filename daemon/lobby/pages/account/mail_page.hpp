#pragma once

#include <memory>

#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// These pages show the inbox, and the players whom the account mutes or blocks.
std::unique_ptr<Page> mail_page(Session& session, Limiter& limiter);
std::unique_ptr<Page> shuns_page(Session& session);

}  // namespace gloam::daemon
