#pragma once

#include <optional>
#include <string>
#include <vector>

#include "daemon/connections/ports/listener.hpp"

namespace gloam::daemon {

/// What a node tells its users about itself.
struct ServerFacts {
  std::string name;
  std::string news;
  std::string visitor_login;
  // Clients can check the server by these two.
  std::vector<std::string> host_key_fingerprints;
  std::string signing_key_fingerprint;
  // Where this node listens, if it does.
  std::optional<Address> ssh;
  std::optional<Address> telnet;
  std::optional<Address> web;
  /// The names of the guest games that can be played at this node.
  std::vector<std::string> guest_games;
  /// The guest games and modes that the operator puts before Gloam's own.
  std::vector<std::string> first_games;
};

}  // namespace gloam::daemon
