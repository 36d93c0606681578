#pragma once

#include <functional>
#include <optional>
#include <string>

#include "daemon/engine_host/engine.hpp"
#include "daemon/transports/listener.hpp"

namespace gloam::daemon {

struct ServerPlan {
  /// Its migrations have been applied.
  std::string database_url;
  /// New games begin under this one.
  Engine engine;
  std::optional<Port> ssh_port;
  std::optional<Port> telnet_port;
  Limits limits;
  std::string name;
  std::string news;
};

/// What clients can check the server by.
struct Fingerprints {
  std::string host_key;
  std::string signing_key;
};

/// Serves until SIGINT or SIGTERM.
void run_server(const Sandbox& sandbox, ServerPlan plan,
                const std::function<void(const Fingerprints&)>& on_ready);

}  // namespace gloam::daemon
