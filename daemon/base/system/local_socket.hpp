#pragma once

#include <sys/socket.h>

#include <string>
#include <string_view>
#include <utility>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

// Sockets between a process and its child.

/// Returns two connected sockets. `action` begins the message if it throws.
std::pair<Descriptor, Descriptor> socket_pair(const std::string& action, int type = SOCK_STREAM);

struct LocalMessage {
  /// Empty if the other end has gone.
  std::string bytes;
  Descriptor descriptor;
};

/// Sends a copy of the descriptor too, unless it is negative. `bytes` must not be empty.
bool send_message(int socket, std::string_view bytes, int descriptor = -1);
LocalMessage receive_message(int socket, std::size_t most_bytes);

}  // namespace gloam::daemon
