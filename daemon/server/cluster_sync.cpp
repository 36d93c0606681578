#include "daemon/server/cluster_sync.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/logging.hpp"
#include "sql/store/backups/failovers.hpp"
#include "sql/store/database/durability.hpp"
#include "sql/store/nodes/silent_nodes.hpp"

namespace gloam::daemon {
namespace {

constexpr std::chrono::milliseconds sharing_period{500};
constexpr std::chrono::seconds check_period{2};

/// The node's heartbeat logs an outage, and what is missed here is made good later.
template <typename Work>
auto ignoring_outage(Work work) {
  return [work = std::move(work)](sql::Connection& database) {
    try {
      work(database);
      return true;
    } catch (const sql::DatabaseError&) {
      return false;
    }
  };
}

}  // namespace

ClusterSync::ClusterSync(const Workers& workers, std::int64_t node_id,
                         std::shared_ptr<UsageCounts> usage, SiteStatus& site,
                         std::vector<std::string> warnings)
    : node_(std::to_string(node_id)),
      usage_(std::move(usage)),
      site_(site),
      warnings_(std::move(warnings)),
      sharing_timer_(workers.loop()),
      check_timer_(workers.loop()),
      failover_timer_(workers.loop()),
      workers_(workers) {
  share_counts();
  check_database();
  watch_for_failover();
}

void ClusterSync::hear(const sql::Notice& notice) {
  if (notice.subject != node_) {
    usage_->hear(notice.subject, notice.text, UsageCounts::Clock::now());
    site_.pass_on({notice.subject, notice.text});
  }
}

void ClusterSync::share_counts() {
  const auto again = [this](const auto&) {
    sharing_timer_.start(sharing_period, [this] { share_counts(); });
  };
  workers_.run(
      Lane::cluster, ignoring_outage([this](sql::Connection& database) {
        std::vector<std::string> bulletins = usage_->take_bulletins(UsageCounts::Clock::now());
        std::ranges::move(site_.take_bulletins(), std::back_inserter(bulletins));
        for (std::string& bulletin : bulletins) {
          sql::send_notice(database, {sql::Notice::Kind::spent, node_, std::move(bulletin)});
        }
      }),
      again, again);
}

// This check writes nothing, so it can report a standby that commits are waiting for.
void ClusterSync::check_database() {
  const auto again = [this](const auto&) {
    check_timer_.start(check_period, [this] { check_database(); });
  };
  workers_.run(Lane::cluster, ignoring_outage([this](sql::Connection& database) {
                 warnings_ = warn_of_database(database, warnings_);
                 for (const std::int64_t node : sql::end_silent_nodes_transactions(database)) {
                   log_warning(fmt::format(
                       "node {} has fallen silent, so its transactions were ended", node));
                 }
               }),
               again, again);
}

// This check may write and so wait for a standby. It uses another lane so as not to block the rest.
void ClusterSync::watch_for_failover() {
  const auto again = [this](const auto&) {
    failover_timer_.start(sharing_period, [this] { watch_for_failover(); });
  };
  workers_.run(Lane::saving, ignoring_outage(report_failover), again, again);
}

void report_failover(sql::Connection& database) {
  if (const auto rewinding = sql::check_for_failover(database)) {
    log_warning(fmt::format(
        "the database has passed to a server that may lack its last commits, so {} unfinished "
        "games are marked and unranked, {} tournaments with a shared seed are closed, and the "
        "ledger has the entry {}: repeat the bans and password changes of that time",
        rewinding->rewound_games, rewinding->closed_tournaments.size(), rewinding->receipt));
  }
}

std::vector<std::string> warn_of_database(sql::Connection& database,
                                          const std::vector<std::string>& known) {
  std::vector<std::string> warnings = sql::warnings_of(sql::durability_of(database));
  for (const std::string& warning : warnings) {
    if (std::ranges::count(known, warning) == 0) {
      log_warning(warning);
    }
  }
  if (warnings.empty() && !known.empty()) {
    log_info("the database's settings are safe again");
  }
  return warnings;
}

}  // namespace gloam::daemon
