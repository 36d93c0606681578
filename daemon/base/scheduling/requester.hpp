#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "daemon/base/system/peer.hpp"

namespace gloam::daemon {

/// Whom work is done for. With nothing set, it is the server's own.
struct Requester {
  std::optional<Peer> peer;
  std::string account;
  /// The name whose password is being tried, in lower case. Tries at one name wait behind others.
  std::string guessed_name;
  /// Stopped once nobody waits for the work.
  std::stop_token gone;
};

}  // namespace gloam::daemon
