#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "daemon/base/system/peer.hpp"

namespace gloam::daemon {

/// The client for whom work is done. With nothing set, the work is the server's own.
struct Requester {
  std::optional<Peer> peer;
  std::string account;
  /// The name whose password is being tried, in lower case. Many attempts at one name go last.
  std::string guessed_name;
  /// Stopped once nobody waits for the work.
  std::stop_token gone;
};

}  // namespace gloam::daemon
