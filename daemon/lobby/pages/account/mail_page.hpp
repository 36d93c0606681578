#pragma once

#include <memory>

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// The inbox, and those whom the account mutes or blocks.
std::unique_ptr<Page> mail_page(Session& session);
std::unique_ptr<Page> shuns_page(Session& session);

}  // namespace gloam::daemon
