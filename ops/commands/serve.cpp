#include <fmt/core.h>
#include <sys/resource.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/server/server.hpp"
#include "daemon/system/logging.hpp"
#include "ops/commands/commands.hpp"
#include "ops/local/engine_shelf.hpp"
#include "ops/storage/storage.hpp"

namespace gloam::ops {
namespace {

// A player takes three descriptors, and the usual soft limit is 1,024.
void raise_descriptor_limit() {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

std::string host_to_dial(const daemon::Address& address) {
  const bool is_this_machine =
      address.host == "127.0.0.1" || address.host == "0.0.0.0" || address.host == "::";
  return is_this_machine ? "localhost" : address.host;
}

}  // namespace

int serve_command(const Settings& settings) {
  raise_descriptor_limit();
  const daemon::Sandbox sandbox(settings.engine_limits());
  daemon::ServerPlan plan{
      .engine = EngineShelf(settings, sandbox).current().engine,
      .limits = {.handshake_time = std::chrono::seconds(settings.handshake_seconds),
                 .most_connections = static_cast<std::size_t>(settings.most_connections)}};
  std::optional<daemon::Address> ssh;
  if (settings.ssh_listen != "off") {
    plan.ssh_port = daemon::Port::open(daemon::Address::parse(settings.ssh_listen));
    ssh = plan.ssh_port->address;
  }

  const Storage storage(settings, Stay::lasting);
  plan.database_url = storage.url();
  const std::string ruleset = plan.engine.ruleset();
  daemon::run_server(sandbox, std::move(plan), [&](const daemon::Fingerprints& fingerprints) {
    fmt::print("ready ssh={} ruleset={}\n", ssh ? ssh->text() : "off", ruleset);
    if (ssh) {
      fmt::print("  To play:      ssh -p {} {}@{}\n", ssh->port, daemon::guest_login,
                 host_to_dial(*ssh));
    }
    fmt::print("  Host key:     {} (ED25519)\n  Signing key:  {}\n", fingerprints.host_key,
               fingerprints.signing_key);
    std::fflush(stdout);
    if (!sandbox.has_landlock()) {
      daemon::log_warning("this kernel lacks Landlock: a hostile playing engine could read files");
    }
  });
  return exit_yes;
}

}  // namespace gloam::ops
