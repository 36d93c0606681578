#pragma once

#include <memory>

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> moderation_page(Session& session);

}  // namespace gloam::daemon
