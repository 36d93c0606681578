#include "daemon/server/server.hpp"

#include <systemd/sd-daemon.h>

#include <algorithm>
#include <thread>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/bare_hashes.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/version.hpp"
#include "daemon/connections/keys/host_key.hpp"
#include "daemon/connections/server/terminal_server.hpp"
#include "daemon/engines/verifier/log_committer.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "daemon/guests/sandbox/short_runs.hpp"
#include "daemon/rulesets/publishing.hpp"
#include "daemon/server/cluster_sync.hpp"
#include "daemon/server/dispatcher.hpp"
#include "daemon/server/drain.hpp"
#include "daemon/server/exit_deadline.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "daemon/server/loop_monitor.hpp"
#include "daemon/server/notices.hpp"
#include "daemon/server/status_reporter.hpp"
#include "daemon/tournaments/running/tournament_scheduler.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::daemon {
namespace {

struct StartupFacts {
  std::vector<std::string> host_key_files;
  ServerFacts facts;
  std::vector<std::string> database_warnings;
};

/// Does the database work that must come before any client is admitted.
StartupFacts prepare_database(const ServerPlan& plan, EngineArchive& archive, Limiter& limiter) {
  sql::Connection database(plan.database_url);
  // This comes before the first write, which a missing standby would block.
  StartupFacts startup{.database_warnings = warn_of_database(database)};
  report_failover(database);
  publish_own_engine(database, archive, plan.engine);
  limiter.set_bans(sql::address_bans(database));
  std::ranges::transform(ensure_host_keys(database, plan.makes_rsa_key),
                         std::back_inserter(startup.facts.host_key_fingerprints),
                         host_key_fingerprint);
  startup.host_key_files = host_key_files(database);
  startup.facts.signing_key_fingerprint =
      protocol::fingerprint(sql::signing_key(database).public_key());
  startup.facts.name = plan.name;
  startup.facts.news = plan.news;
  startup.facts.visitor_login = plan.visitor_login;
  startup.facts.ssh = plan.ssh_port ? std::optional(plan.ssh_port->address) : std::nullopt;
  startup.facts.telnet = plan.telnet_port ? std::optional(plan.telnet_port->address) : std::nullopt;
  return startup;
}

/// Runs a node that has been put together, until it has drained.
void serve_and_drain(const ServerPlan& plan, const ServerParts& parts, const Services& services,
                     Dispatcher& dispatcher, TerminalServer& terminals, std::int64_t node_id,
                     ExitDeadline& exit_deadline, const OnReady& on_ready) {
  Metrics& metrics = parts.metrics;
  metrics.ruleset = plan.engine.ruleset();
  const auto note_loads = [&] {
    std::vector<Load> loads = parts.scheduler.loads();
    std::ranges::move(parts.limiter.loads(), std::back_inserter(loads));
    metrics.saturation.update(std::move(loads));
  };
  note_loads();
  LoopMonitor loop_monitor(parts.loop, metrics, [&] {
    note_loads();
    metrics.ssh_connections.set(terminals.connection_count(ClientProtocol::ssh));
    metrics.telnet_connections.set(terminals.connection_count(ClientProtocol::telnet));
    metrics.players.set(dispatcher.player_count());
    metrics.guest_games.set(services.guests.count());
    metrics.terminal_watchers.set(dispatcher.watcher_count());
    metrics.viewers.set(parts.limiter.viewer_count());
  });
  Drain drain(parts.loop, dispatcher, services.games, services.guests, metrics, plan.drain_time,
              {.stop_listening = [&terminals] { terminals.stop_listening(); },
               .has_connections = [&terminals] { return terminals.has_connections(); }});
  StatusReporter status_reporter(metrics, plan.database_url,
                                 {.id = node_id,
                                  .name = plan.node_name,
                                  .version = std::string(program_version()),
                                  .ruleset = metrics.ruleset,
                                  .ssh = parts.facts.ssh ? parts.facts.ssh->text() : "",
                                  .telnet = parts.facts.telnet ? parts.facts.telnet->text() : ""});
  const std::shared_ptr<void> site = on_ready(parts);
  const std::shared_ptr<void> working = parts.scheduler.start();
  status_reporter.start();
  const std::jthread hash_wrapper(wrap_bare_hashes, plan.database_url);
  log_event(LogLevel::info, "started",
            {{"version", program_version()}, {"ruleset", metrics.ruleset}});
  sd_notify(0, "READY=1");
  parts.loop.run();
  exit_deadline.start(std::chrono::seconds(10));
}

}  // namespace

void run_server(const Sandbox& sandbox, ServerPlan plan, const OnReady& on_ready) {
  const std::string& url = plan.database_url;
  ExitDeadline exit_deadline;
  EngineArchive archive(sandbox);
  Limiter limiter(plan.limits);
  StartupFacts startup = prepare_database(plan, archive, limiter);
  const GuestCatalogue catalogue = [&] {
    sql::Connection database(url);
    return GuestCatalogue(database, std::move(plan.guests), plan.engine.modes());
  }();
  startup.facts.guest_games = catalogue.names();

  Metrics metrics;
  Loop loop;
  ConnectionStarter starter(loop, std::exchange(plan.connection_program, {}));
  Scheduler scheduler(url, lane_terms(), std::bind_front(&Limiter::spares, &limiter));
  const Workers workers(loop, scheduler);
  const LogListener counting(std::bind_front(&EventCounts::hear, &metrics.events));
  // This is set below, before the loop runs.
  std::function<void(const sql::Notice&)> on_notice;
  Node node(loop, url, [&on_notice](const sql::Notice& notice) { on_notice(notice); });
  Journal journal(loop, metrics);

  const std::jthread verifier(serve_verification_jobs, url, std::ref(archive));
  const std::jthread tournaments(run_tournament_scheduler, url, std::ref(archive), plan.challenges);
  const std::jthread log_committer(run_log_committer, url, plan.log_commitment_period);
  const std::jthread heartbeat(std::bind_front(&Node::run, &node));
  const std::jthread key_committer(std::bind_front(&Journal::run, &journal), url);

  RunningGames games(loop, archive, journal, node, metrics,
                     {plan.limits.game_starts_per_hour, plan.limits.storage_mib});
  LiveFeeds feeds(workers, archive, limiter,
                  {.polls = Lane::terminal_polls, .checks = Lane::lists});
  LiveLister lister(workers, feeds, node.id());
  RunningGuests guests(workers, catalogue, feeds, node.id(), plan.limits.game_starts_per_hour);
  Roster roster;
  ClusterSync cluster_sync(workers, node.id(), limiter.usage(),
                           std::move(startup.database_warnings));
  const Services services{.workers = workers,
                          .archive = archive,
                          .games = games,
                          .guests = guests,
                          .feeds = feeds,
                          .lister = lister,
                          .limiter = limiter,
                          .roster = roster,
                          .server_name = plan.name,
                          .news = plan.news,
                          .visitor_login = plan.visitor_login};

  Dispatcher dispatcher(services);
  TerminalServer terminals({workers,
                            limiter,
                            starter,
                            HostSigner(startup.host_key_files),
                            {std::string(visitor_login), plan.visitor_login},
                            dispatcher.answer()});
  if (plan.ssh_port) {
    terminals.listen(ClientProtocol::ssh, std::move(*plan.ssh_port));
  }
  if (plan.telnet_port) {
    terminals.listen(ClientProtocol::telnet, std::move(*plan.telnet_port));
  }
  on_notice = [&](const sql::Notice& notice) {
    if (notice.kind == sql::Notice::Kind::spent) {
      cluster_sync.hear(notice);
      return;
    }
    act_on_notice(services, notice);
    if (notice.kind == sql::Notice::Kind::password_changed) {
      terminals.bar_channels(notice.subject);
    }
    if (notice.kind == sql::Notice::Kind::dismissal) {
      terminals.revoke_logins(notice.subject);
    }
  };
  const ServerParts parts{
      .loop = loop,
      .limiter = limiter,
      .answer = dispatcher.answer(&metrics.browser_terminals),
      .scheduler = scheduler,
      .archive = archive,
      .metrics = metrics,
      .convert_ttyrec = std::bind_front(convert_ttyrec_in_sandbox, std::cref(catalogue.sandbox())),
      .facts = std::move(startup.facts)};
  serve_and_drain(plan, parts, services, dispatcher, terminals, node.id(), exit_deadline, on_ready);
}

}  // namespace gloam::daemon
