#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/engines/host/sandbox.hpp"
#include "daemon/guests/entries/guest_settings.hpp"
#include "daemon/limits/limits.hpp"
#include "daemon/outward/outward_settings.hpp"
#include "web-scoreboard/frame/site_settings.hpp"

namespace gloam::ops {

/// The flags that say where settings come from.
struct SettingSources {
  std::optional<std::string> data_folder;
  std::optional<std::string> config_file;
  /// Each is `KEY=VALUE`. They win over the file, and later ones over earlier ones.
  std::vector<std::string> assignments;
};

/// docs/reference/settings.md describes each.
struct Settings : daemon::Limits,
                  daemon::GuestSettings,
                  daemon::OutwardSettings,
                  web::SiteSettings {
  SettingSources sources;
  std::filesystem::path data_folder;
  /// The files that were read.
  std::vector<std::filesystem::path> settings_files;

  std::string database_url;
  std::string web_database_url;
  std::string database_programs;
  std::string service_user = "gloam";
  std::string ssh_listen = "127.0.0.1:2222";
  /// In lower case.
  std::string ssh_guest_login = "play";
  bool ssh_makes_rsa_key = true;
  std::string telnet_listen = "127.0.0.1:2323";
  std::string web_listen = "127.0.0.1:8080";
  /// Addresses and ranges that speak the PROXY protocol to those ports.
  std::string ssh_proxies;
  std::string telnet_proxies;
  /// If empty, the machine's name is used.
  std::string node_name;
  std::int64_t drain_seconds = 30;
  std::string log_format = "text";
  std::string log_level = "info";
  /// If empty, it is the data folder's name with `-backups` added.
  std::string backup_folder;
  /// In these three, 0 means never.
  std::int64_t backup_every_hours = 24;
  std::int64_t retention_practice_days = 0;
  std::int64_t retention_engine_days = 0;
  std::int64_t backup_keep = 7;
  std::string server_name;
  /// In lower case, set apart by commas.
  std::string server_games;
  std::string server_news = "The beacon of Lastlight is out, and its ember lies far below.";
  bool challenges_daily = true;
  bool challenges_weekly = true;
  std::int64_t ledger_round_seconds = 60;
  std::string engine_path;
  std::int64_t engine_answer_ms = 5000;
  std::int64_t engine_memory_mib = 128;
  bool engine_needs_landlock = true;

  daemon::EngineLimits engine_limits() const {
    return {std::chrono::milliseconds(engine_answer_ms), engine_memory_mib, guests_memory_mib};
  }
};

/// Reads the file that is named, or else `gloam.toml` in the data folder if there is one.
/// Throws with one line that names the setting, where it stands, and what is wrong.
Settings load_settings(const SettingSources& sources);

std::vector<std::string_view> setting_names();

struct ReloadedSettings {
  Settings settings;
  /// The names of those that have changed, but are read only at a start.
  std::vector<std::string_view> ignored;
};

/// Reads a running server's settings again. Throws if anything in them is wrong.
ReloadedSettings reload_settings(const Settings& running);

}  // namespace gloam::ops
