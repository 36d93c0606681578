#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/protocol/ledger/entry.hpp"
#include "sql/store/backups/replaced_state.hpp"

namespace gloam::sql {

struct RestoreFacts {
  std::int64_t backup_made_at = 0;
  /// Whether it is proven that nothing happened after the backup.
  bool is_move = false;
  bool is_failover = false;
  bool keeps_newer_accounts = true;
};

struct RestoreOutcome {
  /// The receipt of the ledger's `restore` entry.
  std::string receipt;
  bool is_move = false;
  /// These count the unfinished games that may have lost keys, and those known not to have.
  std::int64_t rewound_games = 0;
  std::int64_t intact_games = 0;
  /// Changes to accounts after this Unix time are lost. Empty if none is.
  std::optional<std::int64_t> accounts_as_of;
  /// The tournaments that were closed because their shared seed may have become known.
  std::vector<std::string> closed_tournaments;
  /// Players' folders of guest games that may be older than they were.
  std::int64_t rewound_saves = 0;
  /// The rulings and renamings of clans that came after the backup, in order.
  std::vector<protocol::LedgerEntry> lost_rulings;
};

/// Makes a restored database fit to serve: forgets its nodes, fences off whoever held a game, skips
/// the ids and offsets that may have been given out since, takes the rank from games that may have
/// been rewound, revives no secret, and says so in the ledger. Call it in the restore's
/// transaction.
RestoreOutcome record_restore(Connection& database, const RestoreFacts& facts,
                              const ReplacedState& replaced);

/// Like `record_restore`, for a database that may lack the commits after that Unix time while its
/// nodes keep running. Call it in a transaction.
RestoreOutcome record_failover(Connection& database, std::int64_t complete_until);

bool was_unranked_by_restore(Connection& database, std::int64_t game_id);

/// Returns those of the games that are not marked as restored.
std::vector<std::int64_t> games_not_marked_restored(Connection& database,
                                                    const std::vector<std::int64_t>& ids);

}  // namespace gloam::sql
