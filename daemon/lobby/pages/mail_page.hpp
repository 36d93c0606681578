#pragma once

#include <memory>

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// The inbox, and those whom the account mutes or blocks.
std::unique_ptr<Page> mail_page(Visit& visit);
std::unique_ptr<Page> shuns_page(Visit& visit);

}  // namespace gloam::daemon
