#pragma once

#include <memory>
#include <string>
#include <vector>

#include "daemon/base/scheduling/workers.hpp"
#include "daemon/limits/usage_counts.hpp"
#include "daemon/server/site/site_status.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// Coordinates with the other nodes on a connection of its own. It shares clients' usage counts,
/// frees the locks of a frozen node, and checks the database's standbys.
class ClusterSync {
 public:
  /// `warnings` are those of `warn_of_database`, which are not repeated.
  ClusterSync(const Workers& workers, std::int64_t node_id, std::shared_ptr<UsageCounts> usage,
              SiteStatus& site, std::vector<std::string> warnings);

  /// Takes a notice of the kind `spent`.
  void hear(const sql::Notice& notice);

 private:
  void share_counts();
  void check_database();
  void watch_for_failover();

  std::string node_;
  std::shared_ptr<UsageCounts> usage_;
  SiteStatus& site_;
  /// Only the worker's thread uses this.
  std::vector<std::string> warnings_;
  Timer sharing_timer_;
  Timer check_timer_;
  Timer failover_timer_;
  Workers workers_;
};

/// If the database may have lost commits in a failover, records that and logs it.
void report_failover(sql::Connection& database);

/// Logs each way that the database could lose a commit, unless it is `known`. Returns all of them.
std::vector<std::string> warn_of_database(sql::Connection& database,
                                          const std::vector<std::string>& known = {});

}  // namespace gloam::daemon
