#include "ops/cli/settings/settings.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/toml_limits.hpp"
#include "daemon/connections/ports/listener.hpp"
#include "game/protocol/wire/fields.hpp"
#include "game/protocol/wire/messages.hpp"
#include "ops/cli/settings/default_paths.hpp"
#include "ops/cli/settings/guest_entries.hpp"
#include "ops/cli/settings/setting_text.hpp"
#include "sql/connection/url_check.hpp"

namespace gloam::ops {
namespace {

using daemon::in_quotes;

struct Definition {
  std::string_view name;
  /// One of these three is set.
  std::string Settings::*text = nullptr;
  std::int64_t Settings::*number = nullptr;
  bool Settings::*flag = nullptr;
  std::int64_t least = 1;
  std::int64_t most = 1'000'000;
};

constexpr auto definitions = std::to_array<Definition>({
    {.name = "database.url", .text = &Settings::database_url},
    {.name = "database.programs", .text = &Settings::database_programs},
    {.name = "service.user", .text = &Settings::service_user},
    {.name = "ssh.listen", .text = &Settings::ssh_listen},
    {.name = "ssh.guest_login", .text = &Settings::ssh_guest_login},
    {.name = "ssh.make_rsa_key", .flag = &Settings::ssh_makes_rsa_key},
    {.name = "telnet.listen", .text = &Settings::telnet_listen},
    {.name = "ssh.address", .text = &Settings::ssh_address},
    {.name = "telnet.address", .text = &Settings::telnet_address},
    {.name = "web.listen", .text = &Settings::web_listen},
    {.name = "web.database_url", .text = &Settings::web_database_url},
    {.name = "web.url", .text = &Settings::web_url},
    {.name = "web.source_url", .text = &Settings::web_source_url},
    {.name = "web.proxies", .text = &Settings::web_proxies},
    {.name = "web.proxy_protocol", .flag = &Settings::web_proxy_protocol},
    {.name = "web.metrics_from", .text = &Settings::web_metrics_from},
    {.name = "ssh.proxies", .text = &Settings::ssh_proxies},
    {.name = "telnet.proxies", .text = &Settings::telnet_proxies},
    {.name = "node.name", .text = &Settings::node_name},
    {.name = "node.drain_seconds", .number = &Settings::drain_seconds, .least = 0, .most = 3600},
    {.name = "log.format", .text = &Settings::log_format},
    {.name = "log.level", .text = &Settings::log_level},
    {.name = "backup.folder", .text = &Settings::backup_folder},
    {.name = "backup.every_hours", .number = &Settings::backup_every_hours, .least = 0},
    {.name = "backup.keep", .number = &Settings::backup_keep},
    {.name = "retention.practice_days", .number = &Settings::retention_practice_days, .least = 0},
    {.name = "retention.engine_days", .number = &Settings::retention_engine_days, .least = 0},
    {.name = "server.name", .text = &Settings::server_name},
    {.name = "server.news", .text = &Settings::server_news},
    {.name = "server.games", .text = &Settings::server_games},
    {.name = "announce.webhooks", .text = &Settings::announce_webhooks},
    {.name = "announce.irc", .text = &Settings::announce_irc},
    {.name = "announce.irc_nick", .text = &Settings::announce_irc_nick},
    {.name = "email.server", .text = &Settings::email_server},
    {.name = "email.from", .text = &Settings::email_from},
    {.name = "feeds.folder", .text = &Settings::feeds_folder},
    {.name = "challenges.daily", .flag = &Settings::challenges_daily},
    {.name = "challenges.weekly", .flag = &Settings::challenges_weekly},
    {.name = "ledger.round_seconds", .number = &Settings::ledger_round_seconds, .most = 600},
    {.name = "engine.path", .text = &Settings::engine_path},
    {.name = "engine.answer_ms", .number = &Settings::engine_answer_ms, .least = 100},
    {.name = "engine.memory_mib", .number = &Settings::engine_memory_mib, .least = 16},
    {.name = "engine.needs_landlock", .flag = &Settings::engine_needs_landlock},
    {.name = "guests.installed", .flag = &Settings::guests_installed},
    {.name = "guests.folder", .text = &Settings::guests_folder},
    {.name = "guests.bubblewrap", .text = &Settings::guests_bubblewrap},
    {.name = "guests.grace_seconds", .number = &Settings::guests_grace_seconds, .least = 0},
    {.name = "guests.save_seconds", .number = &Settings::guests_save_seconds, .most = 50},
    {.name = "guests.running", .number = &Settings::guests_running},
    {.name = "guests.memory_mib", .number = &Settings::guests_memory_mib, .least = 16},
    {.name = "guests.folder_mib", .number = &Settings::guests_folder_mib, .most = 256},
    {.name = "guests.reserve_mib", .number = &Settings::guests_reserve_mib, .least = 0},
    {.name = "guests.recording_mib", .number = &Settings::guests_recording_mib, .least = 0},
    {.name = "limits.handshake_seconds", .number = &Settings::handshake_seconds},
    {.name = "limits.idle_seconds", .number = &Settings::idle_seconds},
    {.name = "limits.connections", .number = &Settings::connections},
    {.name = "limits.connections_per_address", .number = &Settings::connections_per_address},
    {.name = "limits.logins_per_minute", .number = &Settings::logins_per_minute},
    {.name = "limits.registrations_per_hour", .number = &Settings::registrations_per_hour},
    {.name = "limits.game_starts_per_hour", .number = &Settings::game_starts_per_hour},
    {.name = "limits.messages_per_minute", .number = &Settings::messages_per_minute},
    {.name = "limits.keys_per_second", .number = &Settings::keys_per_second},
    {.name = "limits.terminal_columns",
     .number = &Settings::terminal_columns,
     .least = 80,
     .most = 500},
    {.name = "limits.terminal_rows", .number = &Settings::terminal_rows, .least = 24, .most = 200},
    {.name = "limits.viewers", .number = &Settings::viewers},
    {.name = "limits.storage_mib", .number = &Settings::storage_mib},
    {.name = "limits.web_connections", .number = &Settings::web_connections},
    {.name = "limits.web_connections_per_address",
     .number = &Settings::web_connections_per_address},
    {.name = "limits.web_requests_per_minute", .number = &Settings::web_requests_per_minute},
    {.name = "limits.web_request_seconds", .number = &Settings::web_request_seconds},
    {.name = "limits.web_viewers", .number = &Settings::web_viewers},
    {.name = "limits.web_exports", .number = &Settings::web_exports, .most = 16},
    {.name = "limits.spare_loopback", .flag = &Settings::spare_loopback},
});

const Definition& definition_of(std::string_view typed) {
  const std::string name = daemon::lower_case(daemon::trimmed(typed));
  const auto distance = [&](const Definition& known) {
    return daemon::edit_distance(std::string_view(name).substr(0, 64), known.name);
  };
  const Definition& nearest = *std::ranges::min_element(definitions, {}, distance);
  if (nearest.name != name) {
    throw std::runtime_error(
        fmt::format("there is no setting {}; the nearest is {}", in_quotes(typed), nearest.name));
  }
  return nearest;
}

std::string checked_proxies(std::string_view name, std::string_view list) {
  try {
    daemon::parse_address_list(std::string(list));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", name, error.what()));
  }
  return std::string(list);
}

std::string checked_guest_login(std::string_view name) {
  if (!daemon::is_well_formed_name(name)) {
    throw std::runtime_error(
        "ssh.guest_login must be 2 to 20 ASCII letters, digits, _ or -, and start with a letter, "
        "not " +
        in_quotes(name));
  }
  return daemon::lower_case(name);
}

void check_monitoring_settings(const Settings& settings) {
  daemon::log_format_named(settings.log_format);
  daemon::log_level_named(settings.log_level);
  const std::string name = daemon::lower_case(settings.node_name);
  if (name.size() > 64 ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") != std::string::npos) {
    throw std::runtime_error(
        "node.name must be up to 64 ASCII letters, digits, dots, _ or -, not " +
        in_quotes(settings.node_name));
  }
}

std::string checked_addresses(std::string_view list) {
  std::vector<std::string> addresses = daemon::split_at_commas(list);
  addresses.resize(std::max<std::size_t>(addresses.size(), 1));  // An empty one is then refused.
  for (std::string& address : addresses) {
    address = daemon::Address::parse(address).text();
  }
  return daemon::joined(addresses, ", ");
}

std::string checked_first_games(std::string_view list) {
  if (daemon::split_at_commas(list).size() > 9) {
    throw std::runtime_error("server.games takes up to nine games");
  }
  return daemon::lower_case(list);
}

bool takes_list(std::string_view name) {
  return name.ends_with(".listen") || name.ends_with(".proxies") ||
         protocol::lists("web.metrics_from server.games announce.webhooks announce.irc", name);
}

bool is_reloaded(std::string_view name) {
  const std::string_view section = name.substr(0, name.find('.'));
  return name != "limits.web_request_seconds" &&
         (protocol::lists("server announce email feeds limits", section) ||
          protocol::lists("ssh.address telnet.address guests.installed guests.running "
                          "guests.grace_seconds guests.recording_mib",
                          name));
}

void assign(Settings& settings, const Definition& definition, std::string_view typed) {
  const std::string_view value = daemon::trimmed(typed);
  if (definition.name.ends_with(".listen")) {
    const bool is_off = daemon::lower_case(value) == "off";
    settings.*definition.text = is_off ? "off" : checked_addresses(value);
  } else if (definition.name == "server.games") {
    settings.server_games = checked_first_games(value);
  } else if (definition.name.ends_with(".proxies") || definition.name == "web.metrics_from") {
    settings.*definition.text = checked_proxies(definition.name, value);
  } else if (definition.name == "ssh.guest_login") {
    settings.*definition.text = checked_guest_login(value);
  } else if (definition.text != nullptr) {
    settings.*definition.text = value;
    sql::check_database_url(settings.database_url);
    sql::check_database_url(settings.web_database_url, "web.database_url");
    check_monitoring_settings(settings);
    web::check_site_settings(settings);
  } else if (definition.flag != nullptr) {
    const std::string word = daemon::lower_case(value);
    if (word != "true" && word != "false") {
      throw std::runtime_error(
          fmt::format("{} must be true or false, not {}", definition.name, in_quotes(value)));
    }
    settings.*definition.flag = word == "true";
  } else if (const auto number = protocol::parse_integer(value);
             number && *number >= definition.least && *number <= definition.most) {
    settings.*definition.number = *number;
  } else {
    throw std::runtime_error(fmt::format("{} must be a whole number from {} to {}, not {}",
                                         definition.name, definition.least, definition.most,
                                         in_quotes(value)));
  }
}

std::string text_of(const toml::node& node, const Definition& definition) {
  if (node.is_string()) {
    return node.as_string()->get();
  }
  if (const toml::array* const list = node.as_array();
      list != nullptr && takes_list(definition.name)) {
    std::vector<std::string> items;
    for (const toml::node& item : *list) {
      items.push_back(text_of(item, definition));
    }
    return daemon::joined(items, ", ");
  }
  if (node.is_boolean()) {
    return node.as_boolean()->get() ? "true" : "false";
  }
  if (!node.is_integer()) {
    throw std::runtime_error(fmt::format("{} must be {}", definition.name,
                                         definition.text != nullptr   ? "one text in quotes"
                                         : definition.flag != nullptr ? "true or false"
                                                                      : "a whole number"));
  }
  return std::to_string(node.as_integer()->get());
}

void assign_table(Settings& settings, GuestEntryReader& guests, const toml::table& table,
                  const std::string& prefix, const std::string& file) {
  for (const auto& [key, node] : table) {
    const std::string name = prefix + std::string(key.str());
    if (daemon::lower_case(name) == "guests.games") {
      guests.add(node, file);
      continue;
    }
    if (const toml::table* const inner = node.as_table()) {
      assign_table(settings, guests, *inner, name + '.', file);
      continue;
    }
    try {
      const Definition& definition = definition_of(name);
      assign(settings, definition, text_of(node, definition));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("{}, line {}: {}", file, node.source().begin.line, error.what()));
    }
  }
}

void assign_file(Settings& settings, GuestEntryReader& guests, const std::filesystem::path& path) {
  constexpr std::size_t most_bytes = 1024 * 1024;
  settings.settings_files.push_back(absolute(path));
  const std::string text = daemon::read_file(path, most_bytes);
  try {
    daemon::check_toml_limits(text);
  } catch (const daemon::Refusal& refusal) {
    throw std::runtime_error(path.string() + ", " + refusal.what());
  }
  try {
    assign_table(settings, guests, toml::parse(text), "", path.string());
  } catch (const toml::parse_error& error) {
    throw std::runtime_error(fmt::format("{}, line {}: {}", path.string(),
                                         error.source().begin.line, error.description()));
  }
}

}  // namespace

Settings load_settings(const SettingSources& sources) {
  if (sources.data_folder == "") {
    throw std::runtime_error("--data needs the name of a folder");
  }
  Settings settings;
  settings.sources = sources;
  settings.data_folder = std::filesystem::absolute(
      sources.data_folder ? std::filesystem::path(*sources.data_folder) : default_data_folder());
  GuestEntryReader guests;
  std::error_code unreadable;
  if (sources.config_file) {
    assign_file(settings, guests, *sources.config_file);
  } else {
    for (const auto& file : default_settings_files(settings.data_folder)) {
      if (exists(file, unreadable)) {
        assign_file(settings, guests, file);
      }
    }
  }
  for (const std::string_view assignment : sources.assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw std::runtime_error("--set takes KEY=VALUE, not " + in_quotes(assignment));
    }
    assign(settings, definition_of(assignment.substr(0, equals)), assignment.substr(equals + 1));
  }
  if (settings.web_proxy_protocol && daemon::parse_address_list(settings.web_proxies).empty()) {
    throw std::runtime_error("web.proxy_protocol needs web.proxies, the addresses that speak it");
  }
  daemon::check_outward_settings(settings);
  settings.guest_entries = guests.entries(settings.guests_installed);
  return settings;
}

ReloadedSettings reload_settings(const Settings& running) {
  SettingSources sources = running.sources;
  sources.data_folder = running.data_folder;  // The default is another once root is given up.
  // A file that the server's user cannot reach must not pass for one that has gone.
  for (const std::filesystem::path& file : running.settings_files) {
    if (access(file.c_str(), R_OK) != 0 && errno != ENOENT) {
      daemon::throw_errno("the server's user cannot read " + file.string());
    }
  }
  const Settings read = load_settings(sources);
  if (!read.guest_entries.faults.empty()) {
    throw std::runtime_error(read.guest_entries.faults.front());
  }
  ReloadedSettings reloaded{running};
  reloaded.settings.guest_entries = read.guest_entries;
  for (const Definition& definition : definitions) {
    const std::string text = setting_text(read, definition.name);
    if (is_reloaded(definition.name)) {
      assign(reloaded.settings, definition, text);
    } else if (text != setting_text(running, definition.name)) {
      reloaded.ignored.push_back(definition.name);
    }
  }
  return reloaded;
}

std::vector<std::string_view> setting_names() {
  std::vector<std::string_view> names;
  std::ranges::transform(definitions, std::back_inserter(names), &Definition::name);
  return names;
}

std::string setting_text(const Settings& settings, std::string_view name) {
  const Definition& definition = definition_of(name);
  if (definition.flag != nullptr) {
    return settings.*definition.flag ? "true" : "false";
  }
  return definition.text != nullptr ? settings.*definition.text
                                    : std::to_string(settings.*definition.number);
}

}  // namespace gloam::ops
