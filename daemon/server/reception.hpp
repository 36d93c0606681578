#pragma once

#include "daemon/lobby/services.hpp"
#include "daemon/transports/caller.hpp"

namespace gloam::daemon {

/// Gives a caller what it asked for: the lobby, a game or a report.
std::unique_ptr<LinkUser> receive_caller(const Services& services, Link& link,
                                         const Caller& caller);

}  // namespace gloam::daemon
