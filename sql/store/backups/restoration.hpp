#pragma once

#include <functional>
#include <set>

#include "sql/store/backups/rewinding.hpp"
#include "sql/store/database/catalogue.hpp"

namespace gloam::sql {

struct RestoreOptions {
  /// Whether what the database holds may be lost.
  bool replaces = false;
  bool keeps_newer_accounts = true;
  /// The code of the move that this place waits for, if any.
  std::string expected_move;
  /// Whether a backup made for another move is restored as an ordinary one, and not refused.
  bool ignores_move = false;
};

/// Fills a database from a backup, in a transaction that the caller has begun.
class Restoration {
 public:
  /// Makes the empty tables of the backup's migration. Throws if a server is using the database,
  /// or if it has data that may not be replaced.
  Restoration(Connection& database, std::int64_t migration, RestoreOptions terms);

  /// `next` gives COPY's text in pieces, and then nothing. Returns false, having read none, for a
  /// table that Gloam's migrations do not make.
  bool load_table(const TableShape& table, const std::function<std::string()>& next);
  void load_sequence(const std::string& name, std::int64_t last_value);

  /// Applies the later migrations, and makes the database fit to serve.
  RestoreOutcome finish(std::int64_t backup_made_at);

 private:
  void suspend_constraints();

  Connection& database_;
  RestoreOptions terms_;
  /// The columns of the tables that are still to be loaded.
  std::map<std::string, std::string> unloaded_tables_;
  /// A script that puts back the constraints and triggers.
  std::string constraints_script_;
  Sequences sequences_;
  ReplacedState replaced_;
};

}  // namespace gloam::sql
