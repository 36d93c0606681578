#pragma once

#include <libssh/libssh.h>

#include <memory>

#include "daemon/connections/messages/connection_messages.hpp"

namespace gloam::daemon {

using SshSession = std::unique_ptr<ssh_session_struct, decltype(&ssh_free)>;

/// Returns a non-blocking session that offers Gloam's algorithms. It takes over the socket.
SshSession accept_ssh_session(int socket, const ConnectionStart& start);

}  // namespace gloam::daemon
