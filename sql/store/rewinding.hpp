#pragma once

#include <string>
#include <vector>

#include "sql/store/catalogue.hpp"

namespace gloam::sql {

/// What is known of a later state of the same server, if the restore replaces one.
struct ReplacedHistory {
  std::int64_t ledger_entries = 0;
  Sequences sequences;
};

struct Rewinding {
  /// Of the ledger's `restore` entry.
  std::string receipt;
  std::int64_t unfinished_games = 0;
  /// Those that had opened, and whose shared seed was still secret.
  std::vector<std::string> secret_tournaments;
};

/// Makes a restored database fit to serve: forgets its nodes, fences off whoever held a game,
/// skips the ids that may have been given out since, marks the unfinished games, and says so in
/// the ledger. Call it in the restore's transaction.
Rewinding own_up_to_rewinding(Connection& database, std::int64_t backup_made_at,
                              const ReplacedHistory& replaced);

/// Those of these games that are stored without the mark.
std::vector<std::int64_t> games_not_marked_restored(Connection& database,
                                                    const std::vector<std::int64_t>& ids);

}  // namespace gloam::sql
