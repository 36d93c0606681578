#include "daemon/server/server.hpp"

#include <systemd/sd-daemon.h>

#include <algorithm>
#include <thread>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/bare_hashes.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/version.hpp"
#include "daemon/connections/keys/host_key.hpp"
#include "daemon/connections/server/terminal_server.hpp"
#include "daemon/engines/verifier/log_committer.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "daemon/guests/hosting/recorded_games.hpp"
#include "daemon/guests/sandbox/short_runs.hpp"
#include "daemon/rulesets/publishing.hpp"
#include "daemon/server/cluster_sync.hpp"
#include "daemon/server/dispatcher.hpp"
#include "daemon/server/drain.hpp"
#include "daemon/server/exit_deadline.hpp"
#include "daemon/server/housekeeping.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "daemon/server/loop_monitor.hpp"
#include "daemon/server/notices.hpp"
#include "daemon/server/reloader.hpp"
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

  startup.facts.visitor_login = plan.visitor_login;
  const auto first_address = [](const std::vector<Port>& ports) {
    return ports.empty() ? std::nullopt : std::optional(ports.front().address);
  };
  startup.facts.ssh = first_address(plan.ssh_ports);
  startup.facts.telnet = first_address(plan.telnet_ports);
  startup.facts.web = plan.site ? first_address(plan.site->ports) : std::nullopt;
  return startup;
}

/// The parts of a node that its gauges and its drain need.
struct NodeParts {
  Loop& loop;
  Metrics& metrics;
  Scheduler& scheduler;
  Limiter& limiter;
  EngineArchive& archive;
  RunningGames& games;
  RunningGuests& guests;
  Dispatcher& dispatcher;
  TerminalServer& terminals;
  SiteStatus& site_status;
  Overload& overload;
  WaitingLine& line;
  ConnectionStarter& starter;
  GuestCatalogue& catalogue;
  Reloadable<Welcome>& welcome;
};

SiteTerms terms_for_site(const NodeParts& node, ServerFacts facts, const ReloadablePlan& plan) {
  facts.name = plan.welcome.name;
  facts.news = plan.welcome.news;
  facts.first_games = plan.welcome.first_games;
  facts.guest_games = node.catalogue.names();
  return {plan.site_settings, std::move(facts), plan.limits.spare_loopback};
}

void warn_of_unknown_first_games(const NodeParts& node) {
  for (const std::string& game : node.welcome->first_games) {
    if (node.catalogue.find(game) == nullptr &&
        std::ranges::count(node.archive.current().all_modes(), game) == 0) {
      log_warning("server.games names " + in_quotes(game) +
                  ", which is no guest game or mode here");
    }
  }
}

void update_gauges(const NodeParts& node) {
  Metrics& metrics = node.metrics;
  std::vector<Load> loads = node.scheduler.loads();
  std::ranges::move(node.limiter.loads(), std::back_inserter(loads));
  loads.push_back({.name = "players",
                   .is_saturated = node.overload.level() == Overload::Level::newcomers_wait});
  node.site_status.add_loads_to(loads);
  metrics.saturation.update(std::move(loads));
  metrics.ssh_connections.set(node.terminals.connection_count(ClientProtocol::ssh));
  metrics.telnet_connections.set(node.terminals.connection_count(ClientProtocol::telnet));
  metrics.browser_terminals.set(node.terminals.connection_count(ClientProtocol::browser));
  metrics.players.set(node.dispatcher.player_count());
  metrics.waiting_players.set(node.line.length());
  metrics.guest_games.set(node.guests.count());
  metrics.terminal_watchers.set(node.dispatcher.watcher_count());
  metrics.terminal_viewers.set(node.limiter.viewer_count());
}

sql::NodeReport first_report(const ServerPlan& plan, const ServerFacts& facts,
                             std::int64_t node_id) {
  const auto text_of = [](const auto& address) { return address ? address->text() : ""; };
  return {.id = node_id,
          .name = plan.node_name,
          .version = std::string(program_version()),
          .ruleset = plan.engine.ruleset(),
          .ssh = text_of(facts.ssh),
          .telnet = text_of(facts.telnet),
          .web = text_of(facts.web)};
}

/// Runs a node that has been put together, until it has drained.
void serve_and_drain(ServerPlan& plan, const NodeParts& node, const ServerFacts& facts,
                     std::int64_t node_id, ExitDeadline& exit_deadline, const OnReady& on_ready) {
  Metrics& metrics = node.metrics;
  const GuestSandbox& guest_sandbox = node.guests.catalogue().sandbox();
  metrics.ruleset = plan.engine.ruleset();
  update_gauges(node);
  LoopMonitor loop_monitor(
      node.loop, metrics,
      [&] {
        node.overload.judge(Overload::Clock::now());
        metrics.overload.set(static_cast<int>(node.overload.level()));
        node.line.advance();
        node.starter.allow(node.overload.most_handshakes());
      },
      [&] {
        update_gauges(node);
        node.archive.sandbox().reaper()->sweep();
        guest_sandbox.reaper()->sweep();
      });
  Drain drain(node.loop, node.dispatcher, node.games, node.guests, metrics, plan.drain_time,
              {.stop_listening = [&node] { node.terminals.stop_listening(); },
               .has_connections = [&node] { return node.terminals.has_connections(); }});
  StatusReporter status_reporter(metrics, plan.database_url, first_report(plan, facts, node_id));

  SiteFiles site_files({node.loop, node.scheduler}, node.archive,
                       std::bind_front(convert_ttyrec_in_sandbox, std::cref(guest_sandbox)),
                       plan.site ? std::move(plan.site->verifier) : "");
  const SiteTerms terms = terms_for_site(node, facts, plan.reloadable);
  std::optional<SiteSupervisor> site;
  std::jthread site_thread;
  if (plan.site) {
    site.emplace(SiteSupervisor::Parts{node.loop, node.terminals, site_files, node.site_status,
                                       node.archive},
                 std::move(*plan.site), terms);
    site_thread = std::jthread(std::bind_front(&SiteSupervisor::run, &*site));
    site->await_start();
  }

  std::jthread outward;
  const auto send_outward = [&](const ReloadablePlan& wanted) {
    if (wanted.send_outward) {
      outward = {};  // The old one ends first, so that no endpoint is told anything twice.
      outward = std::jthread(wanted.send_outward, node_id);
    }
    warn_of_unknown_first_games(node);
  };
  send_outward(plan.reloadable);
  const Reloader reloader(node.loop, [&] {
    plan.reload([&](const ReloadablePlan& wanted) {
      // This comes first, since it alone can fail.
      sql::Connection database(plan.database_url);
      node.catalogue.reload(database, wanted.guests);
      node.limiter.set_limits(wanted.limits);
      node.welcome.replace(wanted.welcome);
      if (site) {
        site->set_terms(terms_for_site(node, facts, wanted));
      }
      send_outward(wanted);
    });
  });
  const std::shared_ptr<void> kept = on_ready(
      {node.loop, node.dispatcher.answer(), terms.facts, node.archive.current().engine.ruleset()});
  const std::shared_ptr<void> working = node.scheduler.start();
  const std::jthread reporter(std::bind_front(&StatusReporter::run, &status_reporter));
  const std::jthread hash_wrapper(wrap_bare_hashes, plan.database_url);
  log_event(LogLevel::info, "started",
            {{"version", program_version()}, {"ruleset", metrics.ruleset}});
  sd_notify(0, "READY=1");
  node.loop.run();
  exit_deadline.start(std::chrono::seconds(10));
}

}  // namespace

void run_server(const Sandbox& sandbox, ServerPlan plan, const OnReady& on_ready) {
  const std::string& url = plan.database_url;
  // This is joined after the deadline has gone, so that a backup can remove its draft.
  std::jthread maintenance;
  ExitDeadline exit_deadline;
  EngineArchive archive(sandbox);
  Limiter limiter(plan.reloadable.limits);
  StartupFacts startup = prepare_database(plan, archive, limiter);
  plan.guests.settings = plan.reloadable.guests;
  GuestCatalogue catalogue = [&] {
    sql::Connection database(url);
    return GuestCatalogue(database, archive, std::move(plan.guests));
  }();

  Metrics metrics;
  Loop loop;
  ConnectionStarter starter(loop, std::exchange(plan.connection_program, {}));
  Scheduler scheduler(Scheduler::connecting_to(url), lane_sizes(),
                      std::bind_front(&Limiter::spares, &limiter));
  const Workers workers(loop, scheduler);
  const LogListener counting([&metrics](LogLevel, std::string_view event, auto fields) {
    metrics.events.hear(event, fields);
  });
  // This is set below, before the loop runs.
  std::function<void(const sql::Notice&)> on_notice;
  Node node(loop, url, [&on_notice](const sql::Notice& notice) { on_notice(notice); });
  Journal journal(loop, metrics);

  const auto verifier_of = [&](sql::GameKinds kinds) {
    return std::jthread(serve_verification_jobs, url, std::ref(archive), kinds,
                        OnGuestVerified(std::bind_front(pass_on_ended_game, std::cref(catalogue))));
  };
  const std::jthread verifier = verifier_of(sql::GameKinds::own);
  const std::jthread guest_verifier = verifier_of(sql::GameKinds::guests);
  const std::jthread tournaments(run_tournament_scheduler, url, std::ref(archive), plan.challenges);
  const std::jthread log_committer(run_log_committer, url, plan.log_commitment_period);
  const std::jthread heartbeat(std::bind_front(&Node::run, &node));
  const std::jthread key_committer(std::bind_front(&Journal::run, &journal), url);

  Overload overload;
  WaitingLine line(overload);
  RunningGames games(loop, archive, journal, node, metrics, overload, limiter,
                     upkeep_of_recorded_games(catalogue));
  LiveFeeds feeds(workers, archive, limiter, overload,
                  {.polls = Lane::terminal_polls, .checks = Lane::lists});
  LiveLister lister(workers, feeds, node.id());
  RunningGuests guests(workers, catalogue, feeds, node.id(), limiter);
  Roster roster;
  LobbyTalk talk;
  Reloadable welcome(plan.reloadable.welcome);
  const Housekeeping housekeeping(workers);
  SiteStatus site_status(metrics);
  ClusterSync cluster_sync(workers, node.id(), limiter.usage(), site_status,
                           std::move(startup.database_warnings));

  const FrontPage::Parts pages{{feeds, lister, archive, catalogue, limiter},
                               guests,
                               roster,
                               talk,
                               welcome,
                               plan.visitor_login};
  Dispatcher dispatcher({workers, games, line, limiter, pages},
                        {workers, archive, catalogue, lister, limiter});
  TerminalServer terminals({workers,
                            limiter,
                            starter,
                            HostSigner(startup.host_key_files),
                            {std::string(visitor_login), plan.visitor_login},
                            dispatcher.answer()});
  for (Port& port : plan.ssh_ports) {
    terminals.listen(ClientProtocol::ssh, std::move(port));
  }
  for (Port& port : plan.telnet_ports) {
    terminals.listen(ClientProtocol::telnet, std::move(port));
  }
  const NoticeHandler notices{workers, archive, games, guests,   feeds,
                              limiter, roster,  talk,  terminals};
  on_notice = [&](const sql::Notice& notice) {
    notice.kind == sql::Notice::Kind::spent ? cluster_sync.hear(notice) : notices.act_on(notice);
  };
  serve_and_drain(plan,
                  {loop, metrics, scheduler, limiter, archive, games, guests, dispatcher, terminals,
                   site_status, overload, line, starter, catalogue, welcome},
                  startup.facts, node.id(), exit_deadline, [&](const ReadyServer& server) {
                    std::shared_ptr<void> kept = on_ready(server);
                    maintenance = std::jthread(plan.maintain);
                    return kept;
                  });
}

}  // namespace gloam::daemon
