#include "web-scoreboard/server/web_server.hpp"

#include <thread>

#include "daemon/base/system/address_list.hpp"
#include "web-scoreboard/play/browser_sessions.hpp"
#include "web-scoreboard/server/monitor.hpp"
#include "web-scoreboard/server/router.hpp"
#include "web-scoreboard/templating/templates.hpp"
#include "web-scoreboard/watch/site_watching.hpp"

namespace gloam::web {
namespace {

daemon::Limits site_limits(const daemon::ServerParts& parts, const SiteSettings& settings) {
  return {.connections = settings.web_connections,
          .connections_per_address = settings.web_connections_per_address,
          .viewers = settings.web_viewers,
          .exports = settings.web_exports,
          .spare_loopback = parts.limiter.limits().spare_loopback};
}

class WebServer {
 public:
  WebServer(const daemon::ServerParts& parts, const SiteSettings& settings, daemon::Port port)
      // A proxy that speaks the PROXY protocol passes on the client's own headers.
      : provenance_(settings.web_url, settings.web_proxy_protocol ? "" : settings.web_proxies),
        limiter_(site_limits(parts, settings), daemon::parse_address_list(settings.web_proxies),
                 parts.limiter),
        watching_({loop_, parts.scheduler}, parts.archive, limiter_),
        browser_sessions_(parts.loop, loop_, parts.limiter, parts.answer),
        site_{.facts = parts.facts,
              .archive = parts.archive,
              .convert_ttyrec = parts.convert_ttyrec,
              .settings = settings,
              .templates = templates_,
              .limiter = limiter_,
              .workers = {loop_, parts.scheduler},
              .loop = loop_,
              .watching = watching_,
              .browser_sessions = browser_sessions_},
        router_(site_, provenance_),
        monitor_(site_, router_, parts.metrics),
        server_(loop_, limiter_, std::move(port),
                std::chrono::seconds(settings.web_request_seconds), monitor_),
        thread_([this] { loop_.run(); }) {}

  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;

  // The stop is posted, because a stop before the loop has begun to run would be forgotten.
  ~WebServer() {
    loop_.post([this] { loop_.stop(); });
  }

 private:
  Provenance provenance_;
  daemon::Limiter limiter_;
  Templates templates_;
  daemon::Loop loop_;
  SiteWatching watching_;
  BrowserSessions browser_sessions_;
  Site site_;
  Router router_;
  Monitor monitor_;
  HttpServer server_;
  std::jthread thread_;
};

}  // namespace

std::shared_ptr<void> start_web_server(const daemon::ServerParts& parts,
                                       const SiteSettings& settings, daemon::Port port) {
  parts.metrics.web_address = port.address.text();
  return std::make_shared<WebServer>(parts, settings, std::move(port));
}

}  // namespace gloam::web
