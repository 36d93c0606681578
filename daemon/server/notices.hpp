#pragma once

#include "daemon/lobby/frame/services.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// Carries out this node's part of a notice from any node or command.
void act_on_notice(const Services& services, const sql::Notice& notice);

}  // namespace gloam::daemon
