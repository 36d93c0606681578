#pragma once

#include <functional>
#include <optional>
#include <string>

#include "daemon/connections/ports/listener.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/lobby/frame/welcome.hpp"
#include "daemon/server/site/site_supervisor.hpp"
#include "daemon/terminal/caller.hpp"
#include "daemon/tournaments/running/challenges.hpp"

namespace gloam::daemon {

/// What SIGHUP can change.
struct ReloadablePlan {
  Limits limits;
  Welcome welcome;
  GuestSettings guests;
  /// A packed `SiteSettings`.
  std::string site_settings;
  /// Sends announcements and email on a thread of its own, until it is stopped. If it is null in a
  /// reload, the one that runs goes on.
  std::function<void(const std::stop_token&, std::int64_t node_id)> send_outward;
};

struct ServerPlan {
  /// The database's migrations must already be applied.
  std::string database_url;
  /// This node's own engine. The database says which engine new games begin under.
  Engine engine;
  /// The contents of `gloam-connect`.
  std::string connection_program;
  std::vector<Port> ssh_ports;
  std::vector<Port> telnet_ports;
  std::optional<SitePlan> site;
  bool makes_rsa_key = true;
  ReloadablePlan reloadable;
  /// Reads the settings again and gives them to `apply`, or throws with what is wrong.
  std::function<void(const std::function<void(ReloadablePlan)>& apply)> reload = [](const auto&) {};
  std::string visitor_login;
  Challenges challenges;
  std::chrono::seconds log_commitment_period{60};
  /// Its settings are taken from `reloadable`.
  GuestPlan guests;
  std::string node_name;
  /// The longest that players are given to leave after SIGTERM.
  std::chrono::seconds drain_time{0};
  /// Makes backups and applies retention, on a thread of its own, until it is stopped.
  std::function<void(const std::stop_token&)> maintain = [](const std::stop_token&) {};
};

/// What the program that runs a server is told when it is ready.
struct ReadyServer {
  /// The players' loop. Only its thread may use `answer`, which gives a caller the lobby.
  Loop& loop;
  LinkUserFactory answer;
  ServerFacts facts;
  std::string ruleset;
};

using OnReady = std::function<std::shared_ptr<void>(const ReadyServer&)>;

/// Serves until SIGINT or SIGTERM. What `on_ready` returns is kept until the loop has stopped, and
/// is destroyed on its thread, before any of the parts.
void run_server(const Sandbox& sandbox, ServerPlan plan, const OnReady& on_ready);

}  // namespace gloam::daemon
