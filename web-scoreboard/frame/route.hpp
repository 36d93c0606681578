#pragma once

#include <string_view>
#include <vector>

#include "sql/store/ledger/server_keys.hpp"
#include "web-scoreboard/frame/site.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

struct Call {
  /// These two throw LimitReached, which is answered with 429.
  daemon::Limiter::Ticket admit_replay() const {
    return site.limiter.admit_viewer({request.peer}, daemon::Limiter::Viewing::extra);
  }
  daemon::Limiter::Ticket admit_export() const { return site.limiter.admit_export(request.peer); }
  /// Returns workers for the jobs that a socket starts later, on the web's loop.
  daemon::Workers workers() const { return site.workers.on_behalf_of({request.peer}); }

  /// Has the server make a file for this client.
  std::string fetch(daemon::FileRequest::Kind kind, std::string of) const {
    return site.node.fetch({kind, std::move(of), request.peer}, request.gone);
  }
  std::string signing_key_fingerprint() const {
    const auto rotated = sql::rotated_public_key(database);
    return rotated ? protocol::fingerprint(*rotated) : site.facts->signing_key_fingerprint;
  }

  const Site& site;
  const Request& request;
  sql::Connection& database;
  /// What stood for the first `*` of the route's pattern, and for the second.
  std::string subject;
  std::string detail;
  /// What stood for a third and a fourth.
  std::array<std::string, 2> rest;
};

using daemon::Lane;

struct Route {
  /// A path in which up to four segments may be `*`.
  std::string_view pattern;
  /// Runs on a worker. An HttpError that it throws becomes a page, JSON or text, as suits the path.
  Response (*answer)(const Call&);
  Lane lane = Lane::pages;
  /// If set, the route accepts only WebSocket handshakes from this site's pages.
  bool is_socket = false;
};

using Routes = std::vector<Route>;

// Each is defined in the folder of its name.
Routes page_routes();
Routes game_page_routes();
Routes download_routes();
Routes api_routes();
Routes feed_routes();
Routes play_routes();
Routes watch_routes();
Routes replay_routes();
Routes tournament_routes();
Routes ledger_routes();
Routes guest_routes();
Routes preview_routes();

}  // namespace gloam::web
