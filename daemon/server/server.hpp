#pragma once

#include <functional>
#include <optional>
#include <string>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/guests/hosting/repertoire.hpp"
#include "daemon/guests/recordings/recording.hpp"
#include "daemon/scheduling/scheduler.hpp"
#include "daemon/tournaments/running/challenges.hpp"
#include "daemon/transports/caller.hpp"
#include "daemon/transports/listener.hpp"

namespace gloam::daemon {

struct ServerPlan {
  /// Its migrations have been applied.
  std::string database_url;
  /// This node's own. The database says which one new games begin under.
  Engine engine;
  std::optional<Port> ssh_port;
  std::optional<Port> telnet_port;
  bool makes_rsa_key = true;
  Limits limits;
  std::string name;
  std::string news;
  std::string guest_login;
  Challenges challenges;
  std::chrono::seconds log_commitment_period{60};
  GuestPlan guests;
  std::string node_name;
  /// The longest that players are given to leave after SIGTERM.
  std::chrono::seconds drain_time{0};
};

/// What clients can check the server by.
struct Fingerprints {
  std::vector<std::string> host_keys;
  std::string signing_key;
};

class Metrics;

/// What a further way in, such as the web, gets of a running server.
struct Premises {
  /// The players' loop. The gate and the answer are for its thread alone.
  Loop& loop;
  Gate& gate;
  Scheduler& scheduler;
  Answer answer;

  EngineArchive& archive;
  std::string database_url;
  /// The current one at the start. The archive knows today's.
  Engine engine;
  Limits limits;
  std::string name;
  std::string news;
  std::string guest_login;
  Fingerprints fingerprints;
  /// Where this node listens, if it does.
  std::optional<Address> ssh;
  std::optional<Address> telnet;
  /// For any thread.
  Metrics* metrics = nullptr;
  Developer develop;
  /// The names of the guest games that can be played at this node.
  std::vector<std::string> guest_games;
};

/// Serves until SIGINT or SIGTERM. What `on_ready` returns is kept until the loop has stopped, and
/// is destroyed on its thread, before any part of the premises.
void run_server(const Sandbox& sandbox, ServerPlan plan,
                const std::function<std::shared_ptr<void>(const Premises&)>& on_ready);

}  // namespace gloam::daemon
