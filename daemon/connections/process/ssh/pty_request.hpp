#pragma once

#include <libssh/libssh.h>

#include <optional>

#include "daemon/terminal/link.hpp"

namespace gloam::daemon {

struct PtyRequest {
  ssh_channel channel = nullptr;
  /// The terminal has Unicode if the client sends the mode IUTF8 (RFC 8160).
  TerminalKind terminal;
};

/// Returns nothing for any other message. libssh's own callback would leave out the modes.
std::optional<PtyRequest> pty_request_in(ssh_message message);

}  // namespace gloam::daemon
