#include <fmt/core.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/server/server.hpp"
#include "daemon/system/descriptor.hpp"
#include "daemon/system/logging.hpp"
#include "ops/commands/commands.hpp"
#include "ops/local/engine_shelf.hpp"
#include "ops/storage/storage.hpp"

namespace gloam::ops {
namespace {

std::optional<daemon::Port> open_port(const std::string& setting) {
  return setting == "off" ? std::nullopt
                          : std::optional(daemon::Port::open(daemon::Address::parse(setting)));
}

std::string host_to_dial(const daemon::Address& address) {
  const bool is_this_machine =
      address.host == "127.0.0.1" || address.host == "0.0.0.0" || address.host == "::";
  return is_this_machine ? "localhost" : address.host;
}

}  // namespace

int serve_command(const Settings& settings) {
  daemon::raise_descriptor_limit();
  const daemon::Sandbox sandbox(settings.engine_limits());
  daemon::ServerPlan plan{.engine = EngineShelf(settings, sandbox).current().engine,
                          .ssh_port = open_port(settings.ssh_listen),
                          .telnet_port = open_port(settings.telnet_listen),
                          .limits = static_cast<const daemon::Limits&>(settings),
                          .name = settings.server_name,
                          .news = settings.server_news};
  const auto address_of = [](const auto& port) {
    return port ? std::optional(port->address) : std::nullopt;
  };
  const auto ssh = address_of(plan.ssh_port);
  const auto telnet = address_of(plan.telnet_port);

  const Storage storage(settings, Stay::lasting);
  plan.database_url = storage.url();
  const std::string ruleset = plan.engine.ruleset();
  daemon::run_server(sandbox, std::move(plan), [&](const daemon::Fingerprints& fingerprints) {
    fmt::print("ready ssh={} telnet={} ruleset={}\n", ssh ? ssh->text() : "off",
               telnet ? telnet->text() : "off", ruleset);
    if (ssh) {
      fmt::print("  To play:      ssh -p {} {}@{}\n", ssh->port, daemon::guest_login,
                 host_to_dial(*ssh));
    }
    if (telnet) {
      fmt::print("  By telnet:    telnet {} {}\n", host_to_dial(*telnet), telnet->port);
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
