#pragma once

#include <string_view>

#include "sql/store/database/catalogue.hpp"

namespace gloam::sql {

/// What a restore must know of the database that it replaces. Most of it is in the temporary table
/// `replaced (source, data)`, as JSON so that the two schemas need not be the same.
struct ReplacedState {
  /// Whether the database is a later state of the backup's own server. If not, the rest is empty.
  bool is_available = false;
  std::string lineage;
  std::int64_t ledger_entries = 0;
  Sequences sequences;
};

/// A query for each unfinished game's `id`, and as `data` all that tells whether it has changed.
inline constexpr std::string_view unfinished_games_query = R"(
  select id, jsonb_build_object(
           'id', id, 'commitment', action_commitment, 'is_ranked', ranked or retired,
           'restored', restored,
           'log', (select encode(sha256(string_agg(events, '' order by first_event)), 'hex')
                   from log_chunks where game_id = id)) as data
  from games where ended_at is null)";

// Call these in the restore's transaction.

void note_no_replaced_state(Connection& database);
/// Call it before emptying the database. A new, damaged or moved database gives no state.
ReplacedState note_replaced_state(Connection& database);
/// Call it once the backup is loaded. It drops a state that is another server's, or is older.
void check_replaced_state(Connection& database, std::int64_t backup_made_at, ReplacedState& state);

}  // namespace gloam::sql
