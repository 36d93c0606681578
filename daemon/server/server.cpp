#include "daemon/server/server.hpp"

#include <csignal>
#include <thread>

#include "daemon/server/reception.hpp"
#include "daemon/system/logging.hpp"
#include "daemon/transports/ssh/host_key.hpp"
#include "daemon/transports/ssh/ssh_server.hpp"
#include "daemon/verifier/stored_games.hpp"
#include "sql/store/server_keys.hpp"

namespace gloam::daemon {

void run_server(const Sandbox& sandbox, ServerPlan plan,
                const std::function<void(const Fingerprints&)>& on_ready) {
  const std::string& url = plan.database_url;
  EngineArchive archive(sandbox);
  SshKey host_key{nullptr, nullptr};
  Fingerprints fingerprints;
  {
    sql::Connection database(url);
    archive.publish(database, plan.engine);
    host_key = lasting_host_key(database);
    fingerprints = {ssh_fingerprint(host_key),
                    protocol::fingerprint(sql::signing_key(database).public_key())};
  }

  Loop loop;
  const std::jthread verifier(serve_verification_jobs, url, std::ref(archive));
  GameHall hall(loop, url, archive, plan.engine);
  Workers queries(loop, 2, url);
  Workers lookups(loop, 1, url);
  // A hash takes 64 MiB and a whole core, so half of the cores are left to the games.
  const int hasher_count =
      std::clamp<int>(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, 4);
  Workers hashers(loop, hasher_count, url);
  const Services services{loop, queries, hashers, archive, hall};

  std::optional<SshServer> ssh;
  if (plan.ssh_port) {
    const auto answer = [&services](Link& link, const Caller& caller) {
      return receive_caller(services, link, caller);
    };
    ssh.emplace(SshContext{loop, {lookups, hashers}, answer, plan.limits.handshake_time},
                std::move(*plan.ssh_port), std::move(host_key), plan.limits.most_connections);
  }

  Timer stop_timer(loop);
  const auto stop_after = [&](std::chrono::milliseconds delay) {
    stop_timer.start(delay, [&loop] { loop.stop(); });
  };
  loop.on_signals({SIGINT, SIGTERM}, [&] {
    log_info("stopping");
    if (ssh) {
      ssh->stop_listening();
    }
    // Every key is stored already, so this waits only to say goodbye.
    stop_after(std::chrono::seconds(3));
    hall.close([&] { stop_after(std::chrono::milliseconds(100)); });
  });
  on_ready(fingerprints);
  loop.run();
}

}  // namespace gloam::daemon
