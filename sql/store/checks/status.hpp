#pragma once

#include "sql/store/accounts/moderation.hpp"

namespace gloam::sql {

// What an operator wants to know of the database. Times are Unix seconds, and 0 for never.

/// The state of the work that goes on in the background. It is cheap to query.
struct BackgroundWork {
  std::int64_t games_to_verify = 0;
  /// These two describe the last backup that succeeded.
  std::int64_t backup_made_at = 0;
  std::int64_t backup_bytes = 0;
  /// Empty unless the last attempt failed, or the last scheduled one failed within the hour.
  std::string backup_failure;
  /// When the Ed25519 host key was made or imported.
  std::int64_t host_key_made_at = 0;
};
BackgroundWork background_work(Connection& database);

/// All but the name are empty unless the user has the role `pg_monitor`.
struct Standby {
  std::string name;
  std::string state;
  std::string sync_state;
  std::int64_t bytes_behind = 0;
};

struct DatabaseFacts {
  std::int64_t now = 0;
  std::string version;
  std::int64_t bytes = 0;
  bool is_standby = false;
  /// Whether commits wait for a standby.
  bool needs_standby = false;
  std::vector<Standby> standbys;
};
DatabaseFacts database_facts(Connection& database);

struct GameCounts {
  std::int64_t live = 0;
  std::int64_t saved = 0;
  std::int64_t rejected = 0;
  /// The rejected games that ended in the last day.
  std::int64_t rejected_lately = 0;
  std::int64_t longest_wait_for_verdict_seconds = 0;
};
GameCounts game_counts(Connection& database);

/// These read the moderators' audit log. Records come up to 100 at a time, keyed by id.
std::int64_t last_audit_record_id(Connection& database);
std::map<std::int64_t, AuditRecord> audit_records_after(Connection& database, std::int64_t id);

}  // namespace gloam::sql
