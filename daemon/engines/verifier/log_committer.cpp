#include "daemon/engines/verifier/log_committer.hpp"

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/rest.hpp"
#include "sql/store/ledger/log_commitments.hpp"

namespace gloam::daemon {

void run_log_committer(const std::stop_token& stop, const std::string& database_url,
                       std::chrono::seconds period) {
  while (rest(stop, period)) {
    try {
      // Each round opens a new connection, so none is held in between and none goes stale.
      sql::Connection database(database_url);
      sql::commit_to_logs(database, period);
    } catch (const std::runtime_error& error) {
      log_warning(std::string("the ledger was not committed to the games' logs this time: ") +
                  error.what());
    }
  }
}

}  // namespace gloam::daemon
