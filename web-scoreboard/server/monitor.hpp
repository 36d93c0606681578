#pragma once

#include <set>

#include "daemon/base/metrics/metrics.hpp"
#include "web-scoreboard/server/router.hpp"

namespace gloam::web {

/// Wraps the router. It answers `/healthz` and `/metrics` on the loop, so that neither waits for
/// the database, counts all answers, and closes the site while the node drains.
class Monitor : public Responder {
 public:
  Monitor(const Site& site, Router& router, daemon::Metrics& metrics);

  void answer(Request& request, std::function<void(Response)> reply) override;
  Response explain(const Request& request, const HttpError& error) override;
  void fetch_piece(const Request& request, const Stream& stream, std::int64_t offset,
                   OnPiece done) override {
    router_.fetch_piece(request, stream, offset, std::move(done));
  }

 private:
  Response health() const;
  Response metrics_for(const Request& request) const;
  Opener keeping_track(Opener open, bool is_terminal);
  void refuse_if_draining() const;
  void count(int status);
  void await_drain();

  Router& router_;
  daemon::Metrics& metrics_;
  std::vector<daemon::AddressRange> readers_;
  /// The sockets of live screens and replays. The lobby looks after terminals.
  std::set<Socket*> watchers_;
  daemon::Timer drain_timer_;
};

}  // namespace gloam::web
