#pragma once

#include <sys/socket.h>

#include <optional>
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

/// Sends a copy of the descriptor too, unless it is negative. `bytes` must not be empty. `flags`
/// are as for send(2).
bool send_message(int socket, std::string_view bytes, int descriptor = -1, int flags = 0);
LocalMessage receive_message(int socket, std::size_t most_bytes);

// These two block, and carry a payload of any size over a stream, with its length in front.
bool send_frame(int socket, std::string_view payload);
/// Returns nothing if the other end has gone, or has announced more than `most_bytes`.
std::optional<std::string> receive_frame(int socket, std::size_t most_bytes);

}  // namespace gloam::daemon
