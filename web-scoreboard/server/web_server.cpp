#include "web-scoreboard/server/web_server.hpp"

#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/niceness.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "web-scoreboard/node/verifier_program.hpp"
#include "web-scoreboard/server/monitor.hpp"
#include "web-scoreboard/templating/templates.hpp"
#include "web-scoreboard/watch/site_watching.hpp"

namespace gloam::web {
namespace {

daemon::Limits limits_of_site(const SiteSettings& settings, const daemon::SiteTerms& terms) {
  return {.connections = settings.web_connections,
          .connections_per_address = settings.web_connections_per_address,
          .viewers = settings.web_viewers,
          .exports = settings.web_exports,
          .spare_loopback = terms.spare_loopback};
}

}  // namespace

void serve_site(int channel, const daemon::Task& confine) {
  daemon::LocalMessage first = daemon::receive_message(channel, daemon::most_site_message_bytes);
  auto start = daemon::unpacked<daemon::SiteStart>(first.bytes);
  std::vector<daemon::Port> ports;
  ports.reserve(start.addresses.size());
  for (const daemon::Address& address : start.addresses) {
    ports.push_back({ports.empty() ? std::move(first.descriptor)
                                   : daemon::receive_message(channel, 16).descriptor,
                     address, start.proxies});
  }
  daemon::Reloadable settings(daemon::unpacked<SiteSettings>(start.terms.settings));
  daemon::Reloadable facts(start.terms.facts);
  // No viewer may slow a player's game.
  start.engine_limits.niceness = daemon::lowest_niceness;
  const daemon::Sandbox sandbox(start.engine_limits);
  const std::vector<daemon::LaneSettings> lanes = daemon::lane_sizes();
  confine();

  const NodeChannel node(channel);
  VerifierProgram verifier(node);
  daemon::EngineArchive archive(sandbox, [&node](sql::Connection&, const sql::EngineEntry& entry) {
    return node.fetch({daemon::FileRequest::Kind::engine, entry.ruleset});
  });
  // A proxy that speaks the PROXY protocol passes on the client's own headers.
  const Provenance provenance(settings->web_url,
                              settings->web_proxy_protocol ? "" : settings->web_proxies);
  daemon::Limiter limiter(limits_of_site(*settings, start.terms),
                          daemon::parse_address_list(settings->web_proxies));
  const Templates templates;
  daemon::Loop loop;
  daemon::Scheduler scheduler(std::bind_front(&NodeChannel::connect, &node), lanes,
                              std::bind_front(&daemon::Limiter::spares, &limiter));
  const daemon::Workers workers(loop, scheduler);
  NodeReporter reporter(loop, node, archive, scheduler, limiter);
  reporter.on_reload([&](const daemon::SiteTerms& terms) {
    settings.replace(daemon::unpacked<SiteSettings>(terms.settings));
    facts.replace(terms.facts);
    limiter.set_limits(limits_of_site(*settings, terms));
  });
  SiteWatching watching(workers, archive, limiter, reporter.overload());
  const Site site{.facts = facts,
                  .archive = archive,
                  .node = node,
                  .verifier = verifier,
                  .settings = settings,
                  .templates = templates,
                  .limiter = limiter,
                  .workers = workers,
                  .loop = loop,
                  .watching = watching,
                  .is_serving = [&reporter] { return reporter.is_serving(); }};
  Router router(site, provenance);
  Monitor monitor(site, router, reporter);
  const HttpServer server(loop, limiter, std::move(ports),
                          std::chrono::seconds(settings->web_request_seconds), monitor);
  const std::shared_ptr<void> working = scheduler.start();
  loop.run();
}

}  // namespace gloam::web
