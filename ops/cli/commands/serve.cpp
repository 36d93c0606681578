#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/utsname.h>

#include <algorithm>
#include <csignal>

#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/outward/outward.hpp"
#include "daemon/server/server.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/guest.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/storage/backups/maintenance.hpp"
#include "ops/cli/storage/kernel.hpp"
#include "ops/cli/storage/service_user.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/database/site_role.hpp"
#include "web-scoreboard/frame/dialling.hpp"

namespace gloam::ops {
namespace {

std::vector<daemon::Port> open_ports(const std::string& setting, const std::string& proxies) {
  return daemon::open_ports(setting, daemon::parse_address_list(proxies));
}

bool listens_beyond_loopback(const std::string& setting) {
  return setting != "off" &&
         std::ranges::any_of(daemon::split_at_commas(setting), [](const std::string& item) {
           const std::string host = daemon::Address::parse(item).host;
           const auto address = daemon::Peer::parse(host);
           return address ? !address->is_loopback() : host != "localhost";
         });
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

std::string name_of_machine() {
  utsname machine{};
  uname(&machine);
  return machine.nodename;
}

std::string name_of_node(const Settings& settings) {
  return settings.node_name.empty() ? name_of_machine() : settings.node_name;
}

/// Returns `http://HOST:PORT` with the host that a stranger would dial, as far as that is known.
std::string origin_of(const std::optional<daemon::Address>& listening) {
  daemon::Address address = listening.value_or(daemon::Address{"localhost"});
  if (address.host == "0.0.0.0" || address.host == "::") {
    address.host = name_of_machine();
  } else if (address.host == "127.0.0.1") {
    address.host = "localhost";
  }
  return "http://" + address.text();
}

// Call it before root becomes the service's user, who may be unable to read the programs.
daemon::GuestPlan plan_for_guests(const Settings& settings) {
  daemon::GuestPlan plan{.places = {guests_folder(settings)},
                         .secrets = private_paths(settings),
                         .site_url = settings.web_url};
  if (const auto runtime = sibling_program("gloam-guest"); exists(runtime)) {
    plan.runtime = daemon::read_file(runtime, daemon::most_engine_bytes);
  }
  if (const auto keeper = sibling_program("gloam-keeper"); exists(keeper)) {
    plan.keeper = daemon::read_file(keeper, std::size_t{64} << 20);
  }
  return plan;
}

std::optional<daemon::SitePlan> plan_for_site(const Settings& settings) {
  auto ports =
      open_ports(settings.web_listen, settings.web_proxy_protocol ? settings.web_proxies : "");
  if (ports.empty()) {
    return std::nullopt;
  }
  const auto verifier = sibling_program("gloam-verify");
  return daemon::SitePlan{
      .ports = std::move(ports),
      .launch = daemon::launching_site_program(
          daemon::read_file(sibling_program("gloam-site"), std::size_t{1} << 30)),
      .verifier = exists(verifier) ? daemon::read_file(verifier, std::size_t{64} << 20) : ""};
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

void print_banner(const Settings& settings, const daemon::ServerFacts& facts,
                  const std::string& ruleset) {
  const auto text_of = [](const auto& address) { return address ? address->text() : "off"; };
  const auto& [ssh, telnet, web] = std::tie(facts.ssh, facts.telnet, facts.web);
  fmt::print("ready ssh={} telnet={} web={} ruleset={}\n", text_of(ssh), text_of(telnet),
             text_of(web), ruleset);
  const auto origin_for = [&](const auto& address) {
    return settings.web_url.empty()
               ? origin_of(address)
               : settings.web_url.substr(0, settings.web_url.find_last_not_of('/') + 1);
  };
  if (ssh) {
    fmt::print("  To play:      {}\n",
               web::ssh_command(settings, facts, origin_for(ssh), facts.visitor_login));
  }
  if (telnet) {
    fmt::print("  By telnet:    {}\n", web::telnet_command(settings, facts, origin_for(telnet)));
  }
  if (web) {
    fmt::print("  On the web:   {}/\n", origin_for(web));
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

daemon::OutwardPlan outward_plan(const Settings& settings, const std::string& database_url) {
  return {static_cast<const daemon::OutwardSettings&>(settings), database_url, settings.server_name,
          settings.web_url};
}

daemon::ReloadablePlan reloadable_plan(const Settings& settings, const std::string& database_url) {
  return {
      .limits = static_cast<const daemon::Limits&>(settings),
      .welcome = {settings.server_name, settings.server_news,
                  daemon::split_at_commas(settings.server_games), !settings.email_server.empty()},
      .guests = static_cast<const daemon::GuestSettings&>(settings),
      .site_settings = web::packed_site_settings(settings),
      .send_outward = std::bind_front(daemon::send_outward, outward_plan(settings, database_url))};
}

void reload(Settings& running, const std::string& database_url,
            const std::function<void(daemon::ReloadablePlan)>& apply) {
  auto [settings, ignored] = reload_settings(running);
  daemon::ReloadablePlan plan = reloadable_plan(settings, database_url);
  if (outward_plan(settings, database_url) == outward_plan(running, database_url)) {
    plan.send_outward = nullptr;
  }
  apply(std::move(plan));
  running = std::move(settings);
  for (const std::string_view name : ignored) {
    daemon::log_warning(fmt::format("{} has changed, but is read only at a start", name));
  }
}

}  // namespace

int serve_command(const Settings& settings) {
  require_supported_linux();
  std::signal(SIGHUP, SIG_IGN);  // A reload that comes too early must not end the server.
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
      .ssh_ports = open_ports(settings.ssh_listen, settings.ssh_proxies),
      .telnet_ports = open_ports(settings.telnet_listen, settings.telnet_proxies),
      .site = plan_for_site(settings),
      .makes_rsa_key = settings.ssh_makes_rsa_key && settings.ssh_listen != "off",

      .visitor_login = settings.ssh_guest_login,
      .challenges = {settings.challenges_daily, settings.challenges_weekly},
      .log_commitment_period = std::chrono::seconds(settings.ledger_round_seconds),
      .guests = plan_for_guests(settings),
      .node_name = name_of_node(settings),
      .drain_time = std::chrono::seconds(settings.drain_seconds)};

  const Storage storage(settings, StorageUse::lasting);
  plan.database_url = storage.url();
  plan.reloadable = reloadable_plan(settings, storage.url());
  Settings running = settings;
  plan.reload = std::bind_front(reload, std::ref(running), storage.url());
  if (plan.site) {
    plan.site->database_url = site_database_url(settings, storage);
  }
  plan.maintain = [&](const std::stop_token& stop) {
    run_maintenance(stop, settings, storage.url());
  };
  daemon::run_server(sandbox, std::move(plan), [&](const daemon::ReadyServer& server) {
    print_banner(settings, server.facts, server.ruleset);
    if (!sandbox.has_landlock()) {
      daemon::log_warning("this kernel lacks Landlock: a hostile playing engine could read files");
    }
    return nullptr;
  });
  return exit_yes;
}

int check_settings_command(const Settings& settings) {
  for (const std::string& fault : settings.guest_entries.faults) {
    fmt::print(stderr, "gloam: {}\n", daemon::one_line(fault));
  }
  if (settings.guest_entries.faults.empty()) {
    const daemon::Sandbox sandbox(settings.engine_limits());
    const auto modes = LocalEngines(settings, sandbox).current().engine.modes();
    std::string verdict = "The settings are sound";
    // Only the database knows the modes of the engines that were added.
    for (const std::string& game : daemon::split_at_commas(settings.server_games)) {
      if (std::ranges::count(modes, game) == 0 &&
          std::ranges::count(settings.guest_entries.sound, game, &daemon::GuestEntry::name) == 0) {
        verdict += ", but " + daemon::in_quotes(game) +
                   " in server.games is no guest game or mode of Gloam";
      }
    }
    fmt::print("{}.\n", verdict);
  }
  return settings.guest_entries.faults.empty() ? exit_yes : exit_trouble;
}

}  // namespace gloam::ops
