#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/utsname.h>

#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/server/server.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/guest.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/storage/backups/maintenance.hpp"
#include "ops/cli/storage/kernel.hpp"
#include "ops/cli/storage/service_user.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/database/site_role.hpp"

namespace gloam::ops {
namespace {

std::optional<daemon::Port> open_port(const std::string& setting, const std::string& proxies) {
  if (setting == "off") {
    return std::nullopt;
  }
  daemon::Port port = daemon::Port::open(daemon::Address::parse(setting));
  port.proxies = daemon::parse_address_list(proxies);
  return port;
}

bool listens_beyond_loopback(const std::string& setting) {
  if (setting == "off") {
    return false;
  }
  const std::string host = daemon::Address::parse(setting).host;
  const auto address = daemon::Peer::parse(host);
  return address ? !address->is_loopback() : host != "localhost";
}

// A port on loopback is public too if the settings name a proxy or a public address for it.
void require_landlock_in_public(const Settings& settings, const daemon::Sandbox& sandbox) {
  const bool is_public = listens_beyond_loopback(settings.ssh_listen) ||
                         listens_beyond_loopback(settings.telnet_listen) ||
                         listens_beyond_loopback(settings.web_listen) ||
                         !(settings.ssh_proxies + settings.telnet_proxies + settings.web_proxies +
                           settings.ssh_address + settings.telnet_address + settings.web_url)
                              .empty();
  if (is_public && settings.engine_needs_landlock && !sandbox.has_landlock()) {
    throw std::runtime_error(
        "this kernel lacks Landlock, so an engine could read the database's files: add landlock to "
        "the kernel's lsm= option, or serve on loopback alone, or set engine.needs_landlock = "
        "false");
  }
}

std::string name_of_node(const Settings& settings) {
  utsname machine{};
  uname(&machine);
  return settings.node_name.empty() ? machine.nodename : settings.node_name;
}

std::string host_to_dial(const daemon::Address& address) {
  const bool is_this_machine =
      address.host == "127.0.0.1" || address.host == "0.0.0.0" || address.host == "::";
  return is_this_machine ? "localhost" : address.host;
}

// Call it before root becomes the service's user, who may be unable to read the programs.
daemon::GuestPlan plan_for_guests(const Settings& settings) {
  daemon::GuestPlan plan{.settings = static_cast<const daemon::GuestSettings&>(settings),
                         .places = {guests_folder(settings)},
                         .secrets = private_paths(settings),
                         .site_url = settings.web_url};
  if (const auto runtime = sibling_program("gloam-guest");
      std::ranges::any_of(settings.guest_entries.sound, &daemon::GuestEntry::is_recorded) &&
      exists(runtime)) {
    plan.runtime = daemon::read_file(runtime, daemon::most_engine_bytes);
  }
  if (const auto keeper = sibling_program("gloam-keeper");
      !settings.guest_entries.sound.empty() && exists(keeper)) {
    plan.keeper = daemon::read_file(keeper, std::size_t{64} << 20);
  }
  return plan;
}

std::optional<daemon::SitePlan> plan_for_site(const Settings& settings) {
  auto port =
      open_port(settings.web_listen, settings.web_proxy_protocol ? settings.web_proxies : "");
  if (!port) {
    return std::nullopt;
  }
  return daemon::SitePlan{std::move(*port), web::packed_site_settings(settings),
                          daemon::launching_site_program(daemon::read_file(
                              sibling_program("gloam-site"), std::size_t{1} << 30))};
}

/// Returns the login for the site's statements, after giving its role the rights that it needs.
std::string site_database_url(const Settings& settings, const Storage& storage) {
  sql::Connection database(storage.url());
  std::string url = settings.web_database_url;
  if (url.empty() && !settings.database_url.empty()) {
    daemon::log_warning(
        "the site's statements run with the server's own rights: give them a role in "
        "web.database_url");
    return storage.url();
  }
  if (url.empty()) {
    sql::create_role_if_missing(database, "gloam_site");
    url = storage.url() + " user=gloam_site";  // libpq takes the last value of a name.
  }
  sql::Connection site(url);
  sql::grant_site_rights(database, site);
  return url;
}

void announce(const daemon::ServerFacts& facts, const std::string& ruleset) {
  const auto text_of = [](const auto& address) { return address ? address->text() : "off"; };
  const auto& [ssh, telnet, web] = std::tie(facts.ssh, facts.telnet, facts.web);
  fmt::print("ready ssh={} telnet={} web={} ruleset={}\n", text_of(ssh), text_of(telnet),
             text_of(web), ruleset);
  if (ssh) {
    fmt::print("  To play:      ssh -p {} {}@{}\n", ssh->port, facts.visitor_login,
               host_to_dial(*ssh));
  }
  if (telnet) {
    fmt::print("  By telnet:    telnet {} {}\n", host_to_dial(*telnet), telnet->port);
  }
  if (web) {
    fmt::print("  On the web:   http://{}/\n",
               daemon::Address{host_to_dial(*web), web->port}.text());
  }
  if (!facts.guest_games.empty()) {
    fmt::print("  Guest games:  {}\n", daemon::joined(facts.guest_games, ", "));
  }
  for (const std::string& fingerprint : facts.host_key_fingerprints) {
    fmt::print("  Host key:     {}\n", fingerprint);
  }
  fmt::print("  Signing key:  {}\n", facts.signing_key_fingerprint);
  std::fflush(stdout);
}

}  // namespace

int serve_command(const Settings& settings) {
  require_supported_linux();
  daemon::set_log_style({.format = daemon::log_format_named(settings.log_format),
                         .least = daemon::log_level_named(settings.log_level),
                         .node = name_of_node(settings)});
  // The service's right to low ports must not pass on to PostgreSQL or an engine.
  prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0);
  daemon::raise_descriptor_limit();
  const daemon::Sandbox sandbox(settings.engine_limits());
  require_landlock_in_public(settings, sandbox);
  daemon::ServerPlan plan{
      .engine = LocalEngines(settings, sandbox).current().engine,
      .connection_program =
          daemon::read_file(sibling_program("gloam-connect"), std::size_t{64} << 20),
      .ssh_port = open_port(settings.ssh_listen, settings.ssh_proxies),
      .telnet_port = open_port(settings.telnet_listen, settings.telnet_proxies),
      .site = plan_for_site(settings),
      .makes_rsa_key = settings.ssh_makes_rsa_key && settings.ssh_listen != "off",
      .limits = static_cast<const daemon::Limits&>(settings),
      .name = settings.server_name,
      .news = settings.server_news,
      .visitor_login = settings.ssh_guest_login,
      .challenges = {settings.challenges_daily, settings.challenges_weekly},
      .log_commitment_period = std::chrono::seconds(settings.ledger_round_seconds),
      .guests = plan_for_guests(settings),
      .node_name = name_of_node(settings),
      .drain_time = std::chrono::seconds(settings.drain_seconds)};

  const Storage storage(settings, StorageUse::lasting);
  plan.database_url = storage.url();
  if (plan.site) {
    plan.site->database_url = site_database_url(settings, storage);
  }
  plan.maintain = [&](const std::stop_token& stop) {
    run_maintenance(stop, settings, storage.url());
  };
  daemon::run_server(sandbox, std::move(plan), [&](const daemon::ReadyServer& server) {
    announce(server.facts, server.ruleset);
    if (!sandbox.has_landlock()) {
      daemon::log_warning("this kernel lacks Landlock: a hostile playing engine could read files");
    }
    return nullptr;
  });
  return exit_yes;
}

}  // namespace gloam::ops
