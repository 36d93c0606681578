#include "daemon/server/server.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

#include "daemon/server/neighbours.hpp"
#include "daemon/server/notices.hpp"
#include "daemon/server/reception.hpp"
#include "daemon/system/logging.hpp"
#include "daemon/tournaments/running/steward.hpp"
#include "daemon/transports/ssh/host_key.hpp"
#include "daemon/transports/ssh/ssh_server.hpp"
#include "daemon/transports/telnet/telnet_server.hpp"
#include "daemon/verifier/stored_games.hpp"
#include "sql/store/server_keys.hpp"

namespace gloam::daemon {

void run_server(const Sandbox& sandbox, ServerPlan plan,
                const std::function<std::shared_ptr<void>(const Premises&)>& on_ready) {
  const std::string& url = plan.database_url;
  EngineArchive archive(sandbox);
  Gate gate(plan.limits);
  SshKey host_key{nullptr, nullptr};
  Fingerprints fingerprints;
  std::vector<std::string> database_warnings;
  {
    sql::Connection database(url);
    // Before the first write, which one of its findings would hold up.
    database_warnings = warn_of_database(database);
    archive.publish(database, plan.engine);
    gate.set_bans(sql::address_bans(database));
    host_key = lasting_host_key(database);
    fingerprints = {key_fingerprint(key_text(host_key.get())),
                    protocol::fingerprint(sql::signing_key(database).public_key())};
  }

  Loop loop;
  const std::jthread verifier(serve_verification_jobs, url, std::ref(archive));
  const std::jthread steward(steward_tournaments, url, std::ref(archive), plan.engine,
                             plan.challenges);
  // Set below, before the loop runs.
  std::function<void(const sql::Notice&)> on_notice;
  Node node(loop, url, [&on_notice](const sql::Notice& notice) { on_notice(notice); });
  GameHall hall(loop, url, archive, node, {plan.engine, plan.limits.game_starts_per_hour});
  Theatre theatre(loop, sandbox, gate);
  Roster roster;
  Neighbours neighbours(loop, url, node.id(), gate.tally(), std::move(database_warnings));
  Workers queries(loop, 2, url);
  Workers bundlers(loop, 1, url);
  Workers lookups(loop, 1, url);
  // A hash takes 64 MiB and a whole core, so half of the cores are left to the games.
  Workers hashers(loop, std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, 4),
                  url);
  const Services services{loop,    queries, hashers, bundlers,  archive,  hall,
                          theatre, gate,    roster,  plan.name, plan.news};

  const Answer answer = [&services](Link& link, const Caller& caller) {
    return receive_caller(services, link, caller);
  };
  const auto address_of = [](const std::optional<Port>& port) {
    return port ? std::optional(port->address) : std::nullopt;
  };
  const Premises premises{.loop = loop,
                          .gate = gate,
                          .answer = answer,
                          .archive = archive,
                          .database_url = url,
                          .engine = plan.engine,
                          .limits = plan.limits,
                          .name = plan.name,
                          .news = plan.news,
                          .fingerprints = fingerprints,
                          .ssh = address_of(plan.ssh_port),
                          .telnet = address_of(plan.telnet_port)};
  std::optional<SshServer> ssh;
  if (plan.ssh_port) {
    ssh.emplace(SshContext{loop, {gate, lookups, hashers}, answer}, std::move(*plan.ssh_port),
                std::move(host_key));
  }
  std::optional<TelnetServer> telnet;
  if (plan.telnet_port) {
    telnet.emplace(loop, gate, std::move(*plan.telnet_port), answer);
  }

  on_notice = [&](const sql::Notice& notice) {
    if (notice.kind == sql::Notice::Kind::spent) {
      neighbours.hear(notice);
      return;
    }
    act_on_notice(services, notice);
    if (ssh && notice.kind == sql::Notice::Kind::password_changed) {
      ssh->bar_channels(notice.subject);
    }
    if (ssh && notice.kind == sql::Notice::Kind::dismissal) {
      ssh->revoke_logins(notice.subject);
    }
  };

  Timer stop_timer(loop);
  const auto stop_after = [&](std::chrono::milliseconds delay) {
    stop_timer.start(delay, [&loop] { loop.stop(); });
  };
  loop.on_signals({SIGINT, SIGTERM}, [&] {
    log_info("stopping");
    if (ssh) {
      ssh->stop_listening();
    }
    if (telnet) {
      telnet->stop_listening();
    }
    hall.stop_clocks();
    for (Roster::Member* const member : roster.members()) {
      member->dismiss("the server is stopping");
    }
    // Every key is stored already, so this waits only to say goodbye.
    stop_after(std::chrono::seconds(3));
    hall.when_empty([&] { stop_after(std::chrono::milliseconds(100)); });
  });
  const std::shared_ptr<void> annex = on_ready(premises);
  loop.run();
}

}  // namespace gloam::daemon
