#include "web-scoreboard/site/scoreboard.hpp"

#include <algorithm>
#include <thread>

#include "daemon/limits/address_list.hpp"
#include "web-scoreboard/monitoring/monitor.hpp"
#include "web-scoreboard/play/porch.hpp"
#include "web-scoreboard/site/router.hpp"
#include "web-scoreboard/site/templates.hpp"
#include "web-scoreboard/watch/broadcasts.hpp"

namespace gloam::web {
namespace {

daemon::Limits connection_limits(const daemon::Premises& premises, const SiteSettings& settings) {
  return {.connections = settings.web_connections,
          .connections_per_address = settings.web_connections_per_address,
          .spare_loopback = premises.limits.spare_loopback};
}

// One address gets a share, so that it cannot keep everybody else out.
Quota quota_of(std::string what, std::int64_t most, std::int64_t share,
               const daemon::Premises& premises) {
  return Quota({.what = std::move(what),
                .most = most,
                .most_per_address = std::max<std::int64_t>(most / share, 1),
                .spares_loopback = premises.limits.spare_loopback});
}

class Scoreboard {
 public:
  Scoreboard(const daemon::Premises& premises, const SiteSettings& settings, daemon::Port port)
      // A proxy that speaks the PROXY protocol passes on the client's own headers.
      : provenance_(settings.web_url, settings.web_proxy_protocol ? "" : settings.web_proxies),
        gate_(connection_limits(premises, settings),
              daemon::parse_address_list(settings.web_proxies), premises.gate),
        viewers_(quota_of("replays and live screens", settings.web_viewers, 16, premises)),
        queries_(humble_workers(loop_, 2, premises.database_url)),
        broadcasts_(loop_, queries_, premises.archive, viewers_),
        porch_(premises, loop_),
        site_{.premises = premises,
              .settings = settings,
              .templates = templates_,
              .viewers = viewers_,
              .exports = quota_of("exports", settings.web_exports, 2, premises),
              .loop = loop_,
              .queries = queries_,
              .broadcasts = broadcasts_,
              .porch = porch_},
        router_(site_, gate_, provenance_),
        monitor_(site_, router_),
        server_(loop_, gate_, std::move(port), std::chrono::seconds(settings.web_request_seconds),
                monitor_),
        thread_([this] { loop_.run(); }) {}

  Scoreboard(const Scoreboard&) = delete;
  Scoreboard& operator=(const Scoreboard&) = delete;

  // Posted, because a stop before the loop has begun to run would be forgotten.
  ~Scoreboard() {
    loop_.post([this] { loop_.stop(); });
  }

 private:
  Provenance provenance_;
  daemon::Gate gate_;
  Templates templates_;
  daemon::Loop loop_;
  Quota viewers_;
  daemon::Workers queries_;
  Broadcasts broadcasts_;
  Porch porch_;
  Site site_;
  Router router_;
  Monitor monitor_;
  HttpServer server_;
  std::jthread thread_;
};

}  // namespace

std::shared_ptr<void> open_scoreboard(const daemon::Premises& premises,
                                      const SiteSettings& settings, daemon::Port port) {
  premises.metrics->web_address = port.address.text();
  return std::make_shared<Scoreboard>(premises, settings, std::move(port));
}

}  // namespace gloam::web
