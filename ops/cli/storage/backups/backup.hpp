#pragma once

#include "ops/cli/storage/backups/backup_file.hpp"
#include "sql/store/backups/restoration.hpp"

namespace gloam::ops {

/// Writes one snapshot of the database, and returns the size.
std::int64_t write_backup(sql::Connection& database, const BackupWriter::Sink& sink);

/// What a backup's first section says.
struct BackupLabel {
  std::int64_t made_at = 0;
  std::int64_t migration = 0;
  /// Empty if the backup names no lineage.
  std::string lineage;
};

/// Throws if a later version of Gloam made the backup.
BackupLabel read_backup_label(BackupReader& reader);

struct Restored {
  sql::RestoreOutcome rewinding;
  /// Tables in the backup that are not Gloam's, and were not restored.
  std::vector<std::string> foreign_tables;
};

/// Reads the rest of the backup into the database, in a transaction that the caller has begun.
Restored restore_backup(sql::Connection& database, BackupReader& reader, const BackupLabel& label,
                        const sql::RestoreOptions& terms);

}  // namespace gloam::ops
