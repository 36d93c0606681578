#pragma once

#include <functional>

#include "daemon/connections/messages/connection_messages.hpp"

namespace gloam::daemon {

/// Runs in a connection's process, inside its sandbox. It gets the channel to the server and the
/// client's socket.
using ServeClient = std::function<void(int channel, int socket, const ConnectionStart& start)>;

/// Speaks SSH or telnet with the client until the connection is over.
void serve_client(int channel, int socket, const ConnectionStart& start);

/// The main loop of `gloam-connect`. It forks a sandboxed process for each channel that the server
/// sends to its standard input, and returns when the server has gone. It reads nothing from any
/// client, and holds no secret.
void fork_connection_processes(const ServeClient& serve);

}  // namespace gloam::daemon
