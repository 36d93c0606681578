#include "daemon/server/server.hpp"

#include <systemd/sd-daemon.h>

#include <algorithm>
#include <thread>

#include "daemon/guests/sandbox/errands.hpp"
#include "daemon/monitoring/lookout.hpp"
#include "daemon/rulesets/publishing.hpp"
#include "daemon/server/drain.hpp"
#include "daemon/server/exit_deadline.hpp"
#include "daemon/server/neighbours.hpp"
#include "daemon/server/notices.hpp"
#include "daemon/server/pulse.hpp"
#include "daemon/server/reception.hpp"
#include "daemon/system/logging.hpp"
#include "daemon/system/version.hpp"
#include "daemon/tournaments/running/steward.hpp"
#include "daemon/transports/ssh/host_key.hpp"
#include "daemon/transports/ssh/ssh_server.hpp"
#include "daemon/transports/telnet/telnet_server.hpp"
#include "daemon/verifier/log_committer.hpp"
#include "daemon/verifier/stored_games.hpp"
#include "sql/store/server_keys.hpp"

namespace gloam::daemon {
namespace {

struct ServerFooting {
  HostKeys host_keys;
  Fingerprints fingerprints;
  std::vector<std::string> database_warnings;
};

/// What must be stored or read before anybody is let in.
ServerFooting settle_in(const ServerPlan& plan, EngineArchive& archive, Gate& gate) {
  sql::Connection database(plan.database_url);
  // Before the first write, which one of its findings would hold up.
  ServerFooting footing{.database_warnings = warn_of_database(database)};
  report_failover(database);
  bring_own_engine(database, archive, plan.engine);
  gate.set_bans(sql::address_bans(database));
  footing.host_keys = lasting_host_keys(database, plan.makes_rsa_key);
  std::ranges::transform(footing.host_keys, std::back_inserter(footing.fingerprints.host_keys),
                         host_key_fingerprint);
  footing.fingerprints.signing_key = protocol::fingerprint(sql::signing_key(database).public_key());
  return footing;
}

/// The ways in for terminals, as far as the plan has ports for them.
struct Doors {
  Doors(const Services& services, const Answer& answer, ServerPlan& plan, HostKeys host_keys) {
    if (plan.ssh_port) {
      ssh.emplace(
          SshContext{
              services.loop, {services.gate, services.workers, services.guest_login}, answer},
          std::move(*plan.ssh_port), std::move(host_keys));
    }
    if (plan.telnet_port) {
      telnet.emplace(services.loop, services.gate, std::move(*plan.telnet_port), answer);
    }
  }

  void stop_listening() {
    if (ssh) {
      ssh->stop_listening();
    }
    if (telnet) {
      telnet->stop_listening();
    }
  }

  std::optional<SshServer> ssh;
  std::optional<TelnetServer> telnet;
};

Premises premises_of(const ServerPlan& plan, const Services& services, Scheduler& scheduler,
                     Reception& reception, const Fingerprints& fingerprints) {
  const auto address_of = [](const std::optional<Port>& port) {
    return port ? std::optional(port->address) : std::nullopt;
  };
  Metrics& metrics = metrics_of(services.loop);
  const Repertoire& repertoire = services.guests.repertoire();
  return {.loop = services.loop,
          .gate = services.gate,
          .scheduler = scheduler,
          .answer = reception.answer(&metrics.browser_terminals),
          .archive = services.archive,
          .database_url = plan.database_url,
          .engine = services.archive.current().engine,
          .limits = plan.limits,
          .name = plan.name,
          .news = plan.news,
          .guest_login = plan.guest_login,
          .fingerprints = fingerprints,
          .ssh = address_of(plan.ssh_port),
          .telnet = address_of(plan.telnet_port),
          .metrics = &metrics,
          .develop = std::bind_front(develop_in_jail, std::cref(repertoire.jail())),
          .guest_games = repertoire.names()};
}

/// Runs a node that has been put together, until it has drained.
void serve_and_drain(const ServerPlan& plan, const Services& services, const Premises& premises,
                     Reception& reception, Doors& doors, std::int64_t node_id,
                     ExitDeadline& exit_deadline,
                     const std::function<std::shared_ptr<void>(const Premises&)>& on_ready) {
  Metrics& metrics = *premises.metrics;
  metrics.ruleset = plan.engine.ruleset();
  const auto note_loads = [&] {
    std::vector<Load> loads = premises.scheduler.loads();
    std::ranges::move(services.gate.loads(), std::back_inserter(loads));
    metrics.saturation.update(std::move(loads));
  };
  note_loads();
  Pulse pulse(services.loop, [&] {
    note_loads();
    metrics.ssh_connections.set(doors.ssh ? doors.ssh->connection_count() : 0);
    metrics.telnet_connections.set(doors.telnet ? doors.telnet->connection_count() : 0);
    metrics.players.set(reception.player_count());
    metrics.guest_games.set(services.guests.count());
    metrics.terminal_watchers.set(reception.watcher_count());
  });
  Drain drain(
      services, reception, plan.drain_time,
      {.stop_listening = [&doors] { doors.stop_listening(); },
       .has_connections = [&doors] { return doors.ssh && doors.ssh->connection_count() > 0; }});
  Lookout lookout(metrics, plan.database_url,
                  {.id = node_id,
                   .name = plan.node_name,
                   .version = std::string(program_version()),
                   .ruleset = metrics.ruleset,
                   .ssh = premises.ssh ? premises.ssh->text() : "",
                   .telnet = premises.telnet ? premises.telnet->text() : ""});
  const std::shared_ptr<void> annex = on_ready(premises);
  const std::shared_ptr<void> working = premises.scheduler.start();
  lookout.start();
  log_event(LogLevel::info, "started",
            {{"version", program_version()}, {"ruleset", metrics.ruleset}});
  sd_notify(0, "READY=1");
  services.loop.run();
  exit_deadline.start(std::chrono::seconds(10));
}

}  // namespace

void run_server(const Sandbox& sandbox, ServerPlan plan,
                const std::function<std::shared_ptr<void>(const Premises&)>& on_ready) {
  const std::string& url = plan.database_url;
  ExitDeadline exit_deadline;
  EngineArchive archive(sandbox);
  Gate gate(plan.limits);
  ServerFooting footing = settle_in(plan, archive, gate);
  const Repertoire repertoire = [&] {
    sql::Connection database(url);
    return Repertoire(database, std::move(plan.guests), plan.engine.modes());
  }();

  Loop loop;
  Scheduler scheduler(url, std::bind_front(&Gate::spares, &gate));
  const Workers workers(loop, scheduler);
  const LogListener counting(std::bind_front(&EventCounts::hear, &metrics_of(loop).events));
  const std::jthread verifier(serve_verification_jobs, url, std::ref(archive));
  const std::jthread steward(steward_tournaments, url, std::ref(archive), plan.challenges);
  const std::jthread log_committer(keep_committing_to_logs, url, plan.log_commitment_period);
  // Set below, before the loop runs.
  std::function<void(const sql::Notice&)> on_notice;
  Node node(loop, url, [&on_notice](const sql::Notice& notice) { on_notice(notice); });
  GameHall hall(loop, url, archive, node,
                {plan.limits.game_starts_per_hour, plan.limits.storage_mib});
  Theatre theatre(workers, archive, gate, node.id());
  GuestHall guests(workers, repertoire, theatre.guest_stages(), node.id(),
                   plan.limits.game_starts_per_hour);
  Roster roster;
  Neighbours neighbours(workers, node.id(), gate.tally(), std::move(footing.database_warnings));
  const Services services{loop, workers, archive,   hall,      guests,          theatre,
                          gate, roster,  plan.name, plan.news, plan.guest_login};

  Reception reception(services);
  const Premises premises = premises_of(plan, services, scheduler, reception, footing.fingerprints);
  Doors doors(services, reception.answer(), plan, std::move(footing.host_keys));
  on_notice = [&](const sql::Notice& notice) {
    if (notice.kind == sql::Notice::Kind::spent) {
      neighbours.hear(notice);
      return;
    }
    act_on_notice(services, notice);
    if (doors.ssh && notice.kind == sql::Notice::Kind::password_changed) {
      doors.ssh->bar_channels(notice.subject);
    }
    if (doors.ssh && notice.kind == sql::Notice::Kind::dismissal) {
      doors.ssh->revoke_logins(notice.subject);
    }
  };
  serve_and_drain(plan, services, premises, reception, doors, node.id(), exit_deadline, on_ready);
}

}  // namespace gloam::daemon
