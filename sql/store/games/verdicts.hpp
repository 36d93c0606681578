#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct VerificationJob {
  std::int64_t game_id = 0;
  /// Earlier tries that gave no verdict.
  int attempts = 0;
};

/// A guest game can take minutes to replay, so a node that has any gives them a verifier apart.
enum class GameKinds { all, own, guests };

/// Call in a transaction. The job stays locked until that ends, so a verifier that dies leaves it
/// to the next one at once.
std::optional<VerificationJob> lock_next_job(Connection& database,
                                             GameKinds kinds = GameKinds::all);

/// Counts a failed attempt, and doubles the delay before the next one.
void postpone_job(Connection& database, std::int64_t game_id);
/// Postpones the job for a few seconds and counts no attempt, since the machine was at fault.
void retry_job_uncounted(Connection& database, std::int64_t game_id);

/// Returns whether a job was queued within the time.
bool await_job(Connection& database, std::chrono::milliseconds patience);

/// Also ends the game's job, and brings boards, statistics and the search index up to date. Other
/// verdicts wait until the transaction ends. A rejection or its reversal goes into the ledger,
/// whose lock must be the last, so whatever else takes locks belongs in `publish`.
void record_verdict(Connection& database, std::int64_t game_id, const std::string& verdict,
                    const std::string& reason, const std::function<void()>& publish = {});

}  // namespace gloam::sql
