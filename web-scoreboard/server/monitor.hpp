#pragma once

#include <set>

#include "web-scoreboard/node/node_reporter.hpp"
#include "web-scoreboard/server/router.hpp"

namespace gloam::web {

/// Wraps the router. It answers `/healthz` and `/metrics` from the server's state, so that neither
/// waits for the database, counts all answers, and closes the site while the node drains.
class Monitor : public Responder {
 public:
  Monitor(const Site& site, Router& router, NodeReporter& reporter);

  void answer(Request& request, std::function<void(Response)> reply) override;
  Response explain(const Request& request, const HttpError& error) override;
  void fetch_piece(const Request& request, const Stream& stream, std::int64_t offset,
                   OnPiece done) override {
    router_.fetch_piece(request, stream, offset, std::move(done));
  }

 private:
  void check_may_read_metrics(const Request& request) const;
  Opener keeping_track(Opener open, bool is_terminal);
  void refuse_if_draining() const;

  Router& router_;
  NodeReporter& reporter_;
  std::vector<daemon::AddressRange> readers_;
  /// The sockets of live screens and replays. The lobby looks after terminals.
  std::set<Socket*> watchers_;
};

}  // namespace gloam::web
