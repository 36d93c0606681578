#pragma once

#include <libssh/libssh.h>

#include <optional>

#include "daemon/terminal/link.hpp"

namespace gloam::daemon {

struct PtyRequest {
  ssh_channel channel = nullptr;
  /// It has Unicode if the client says so among its modes, as IUTF8 (RFC 8160).
  TerminalKind terminal;
};

/// Empty if the message is another. libssh's callback for these leaves out the modes.
std::optional<PtyRequest> pty_request_in(ssh_message message);

}  // namespace gloam::daemon
