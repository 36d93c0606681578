#pragma once

#include <memory>

#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> account_page(Session& session, Limiter& limiter);

/// Asks whether to remember the key that the client proved at its login.
std::unique_ptr<Page> key_offer(Session& session);

}  // namespace gloam::daemon
