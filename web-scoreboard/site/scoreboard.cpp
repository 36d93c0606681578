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

daemon::Limits site_limits(const daemon::Premises& premises, const SiteSettings& settings) {
  return {.connections = settings.web_connections,
          .connections_per_address = settings.web_connections_per_address,
          .viewers = settings.web_viewers,
          .exports = settings.web_exports,
          .spare_loopback = premises.limits.spare_loopback};
}

class Scoreboard {
 public:
  Scoreboard(const daemon::Premises& premises, const SiteSettings& settings, daemon::Port port)
      // A proxy that speaks the PROXY protocol passes on the client's own headers.
      : provenance_(settings.web_url, settings.web_proxy_protocol ? "" : settings.web_proxies),
        gate_(site_limits(premises, settings), daemon::parse_address_list(settings.web_proxies),
              premises.gate),
        broadcasts_({loop_, premises.scheduler}, premises.archive, gate_),
        porch_(premises, loop_),
        site_{.premises = premises,
              .settings = settings,
              .templates = templates_,
              .gate = gate_,
              .workers = {loop_, premises.scheduler},
              .loop = loop_,
              .broadcasts = broadcasts_,
              .porch = porch_},
        router_(site_, provenance_),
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
