#include <fmt/chrono.h>

#include <array>
#include <ctime>

#include "daemon/base/system/text.hpp"
#include "ops/cli/status/server_status.hpp"

namespace gloam::ops {
namespace {

std::string status_row(std::string_view heading, const std::string& text) {
  return fmt::format("{:<10}{}\n", heading, daemon::one_line(text));
}

std::string database_rows(const ServerStatus& status) {
  const sql::DatabaseFacts& database = status.database;
  std::string text = status_row("Database", fmt::format("PostgreSQL {}, {}, {}", database.version,
                                                        database.is_standby ? "standby" : "primary",
                                                        size_in_words(database.bytes)));
  for (const sql::Standby& standby : database.standbys) {
    text += status_row("Standby",
                       standby.state.empty()
                           ? standby.name
                           : fmt::format("{}: {}, {}, {} behind", standby.name, standby.state,
                                         standby.sync_state, size_in_words(standby.bytes_behind)));
  }
  return text;
}

std::string node_rows(const sql::NodeReport& node) {
  const auto or_off = [](const std::string& address) { return address.empty() ? "off" : address; };
  return status_row("Node", fmt::format("{}: {}, started {}", node.name, node.state,
                                        moment_in_words(node.started_at))) +
         status_row(
             "", fmt::format("gloam {}, which came with ruleset {}", node.version, node.ruleset)) +
         status_row("", fmt::format("ssh {}, telnet {}, web {}", or_off(node.ssh),
                                    or_off(node.telnet), or_off(node.web))) +
         status_row("", fmt::format("{} playing, {} watching, {} connected", node.players,
                                    node.watchers, node.connections));
}

std::string work_rows(const ServerStatus& status) {
  const sql::BackgroundWork& background_work = status.background_work;
  return status_row("Ruleset", status.ruleset.empty() ? "none yet" : status.ruleset) +
         status_row("Games", fmt::format("{} live, {} saved, {} to verify, {} rejected",
                                         status.games.live, status.games.saved,
                                         background_work.games_to_verify, status.games.rejected)) +
         status_row("Backup", background_work.backup_made_at == 0
                                  ? "none yet"
                                  : fmt::format("{} ago, {}",
                                                span_in_words(status.database.now -
                                                              background_work.backup_made_at),
                                                size_in_words(background_work.backup_bytes)));
}

}  // namespace

std::string span_in_words(std::int64_t seconds) {
  constexpr std::int64_t hour = 3600;
  return seconds < 120         ? fmt::format("{} s", seconds)
         : seconds < 2 * hour  ? fmt::format("{} min", seconds / 60)
         : seconds < 48 * hour ? fmt::format("{} h", seconds / hour)
                               : fmt::format("{} days", seconds / (24 * hour));
}

std::string size_in_words(std::int64_t bytes) {
  if (bytes < 1024) {
    return fmt::format("{} bytes", bytes);
  }
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) {
    amount /= 1024;
  }
  return fmt::format("{:.1f} {}", amount, units.at(unit));
}

std::string moment_in_words(std::int64_t unix_seconds) {
  return fmt::format("{:%F %T} UTC", fmt::gmtime(unix_seconds));
}

std::string status_text(const ServerStatus& status) {
  std::string text = status.database.version.empty() ? "" : database_rows(status);
  if (status.free_bytes) {
    text += status_row("Disk", size_in_words(*status.free_bytes) + " free");
  }
  for (const sql::NodeReport& node : status.nodes) {
    text += node_rows(node);
  }
  if (status.database_failure.empty()) {
    text += work_rows(status);
  }
  for (const std::string& problem : status.problems) {
    text += status_row("Wrong", daemon::as_sentence(problem));
  }
  return status.problems.empty() ? text + "All is well.\n" : text;
}

}  // namespace gloam::ops
