#pragma once

#include <memory>

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/frame/roster.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> moderation_page(Session& session, const Roster& roster);

}  // namespace gloam::daemon
