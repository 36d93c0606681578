#pragma once

#include <chrono>
#include <stop_token>
#include <string>

namespace gloam::daemon {

/// Until asked to stop, commits the ledger to the logs of the games in progress once in each
/// period, unless another node has just done so.
void run_log_committer(const std::stop_token& stop, const std::string& database_url,
                       std::chrono::seconds period);

}  // namespace gloam::daemon
