#pragma once

#include <memory>

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> account_page(Visit& visit);

/// Asks whether to remember the key that the client proved at its login.
std::unique_ptr<Page> key_offer(Visit& visit);

}  // namespace gloam::daemon
