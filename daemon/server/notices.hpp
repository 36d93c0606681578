#pragma once

#include "daemon/lobby/frame/services.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// Does this node's part of what any node, or a command, has decided.
void act_on_notice(const Services& services, const sql::Notice& notice);

}  // namespace gloam::daemon
