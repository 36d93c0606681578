#include <fmt/core.h>

#include <algorithm>

#include "ops/cli/status/server_status.hpp"

namespace gloam::ops {
namespace {

using Problems = std::vector<std::string>;

void find_database_problems(const ServerStatus& status, const Settings& settings,
                            Problems& problems) {
  const std::int64_t least_free_bytes =
      std::max<std::int64_t>(
          256, settings.guest_entries.sound.empty() ? 0 : settings.least_free_mib_for_a_sitting())
      << 20;
  if (status.database.is_standby) {
    problems.emplace_back("the database is a standby, and takes no writes");
  } else if (status.database.needs_standby && status.database.standbys.empty()) {
    problems.emplace_back("commits wait for a synchronous standby, and none is connected");
  }
  if (status.free_bytes && *status.free_bytes < least_free_bytes) {
    problems.push_back("the database's disk has only " + size_in_words(*status.free_bytes) +
                       " free");
  }
}

void find_node_problems(const ServerStatus& status, Problems& problems) {
  if (std::ranges::count(status.nodes, "serving", &sql::NodeReport::state) == 0) {
    problems.emplace_back("no node is serving");
  }
  for (const sql::NodeReport& node : status.nodes) {
    if (node.state == "silent") {
      problems.push_back(fmt::format("node {} has been silent for {}", node.name,
                                     span_in_words(status.database.now - node.reported_at)));
    } else if (node.state == "stuck") {
      problems.push_back(
          fmt::format("node {} is stuck: its players' loop does not run", node.name));
    } else {
      for (const auto& [name, address, player] : node.saturated) {
        const std::string who = player.empty() || address.empty()
                                    ? player + address
                                    : fmt::format("{} at {}", player, address);
        problems.push_back(fmt::format("node {} is saturated with {}{}", node.name, name,
                                       who.empty() ? "" : ", most of all by " + who));
      }
    }
  }
}

void find_old_host_keys(const ServerStatus& status, Problems& problems) {
  // The node's clock may differ from the database's.
  constexpr std::int64_t leeway_seconds = 2;
  for (const sql::NodeReport& node : status.nodes) {
    if (node.state == "serving" && !node.ssh.empty() &&
        node.started_at + leeway_seconds < status.background_work.host_key_made_at) {
      problems.push_back(
          fmt::format("node {} still serves a replaced host key; restart it", node.name));
    }
  }
}

void find_game_problems(const sql::GameCounts& games, Problems& problems) {
  constexpr std::int64_t most_wait_seconds = 900;
  if (games.longest_wait_for_verdict_seconds > most_wait_seconds) {
    problems.push_back("a game has waited " +
                       span_in_words(games.longest_wait_for_verdict_seconds) + " for its verdict");
  }
  if (games.rejected_lately > 0) {
    problems.push_back(
        fmt::format("the verifier rejected {} of the last day's games", games.rejected_lately));
  }
}

void find_backup_problems(const ServerStatus& status, std::int64_t every_hours,
                          Problems& problems) {
  if (!status.background_work.backup_failure.empty()) {
    problems.push_back("the last backup failed: " + status.background_work.backup_failure);
  }
  if (every_hours == 0) {
    return;
  }
  const std::int64_t age = status.database.now - status.background_work.backup_made_at;
  if (status.background_work.backup_made_at == 0) {
    problems.emplace_back("no backup has been made");
  } else if (age > 2 * every_hours * 3600) {
    problems.push_back(fmt::format("no backup has been made for {}, and one is due every {} h",
                                   span_in_words(age), every_hours));
  }
}

}  // namespace

std::vector<std::string> problems_in(const ServerStatus& status, const Settings& settings) {
  Problems problems;
  find_database_problems(status, settings, problems);
  if (!status.database_failure.empty()) {
    problems.push_back(status.database_failure);
    return problems;
  }
  find_node_problems(status, problems);
  find_old_host_keys(status, problems);
  if (status.is_ruleset_retired) {
    problems.push_back("ruleset " + status.ruleset + " is retired, so new games are unranked");
  }
  find_game_problems(status.games, problems);
  find_backup_problems(status, settings.backup_every_hours, problems);
  return problems;
}

}  // namespace gloam::ops
