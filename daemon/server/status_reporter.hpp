#pragma once

#include <stop_token>

#include "daemon/base/metrics/metrics.hpp"
#include "sql/store/nodes/node_reports.hpp"

namespace gloam::daemon {

/// Once a second, on its own thread, this writes the node's report and reads what the metrics and
/// the log need from the database. A health check therefore never waits for the database.
class StatusReporter {
 public:
  /// Writes the first report. `node` needs only the parts that never change.
  StatusReporter(Metrics& metrics, const std::string& database_url, sql::NodeReport node);

  /// Withdraws the report when it is stopped.
  void run(const std::stop_token& stop);

 private:
  void report();
  void read_database_status();

  Metrics& metrics_;
  sql::Connection database_;
  sql::NodeReport node_;
  std::int64_t last_measure_;
};

}  // namespace gloam::daemon
