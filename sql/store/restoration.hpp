#pragma once

#include <functional>
#include <set>

#include "sql/store/catalogue.hpp"
#include "sql/store/rewinding.hpp"

namespace gloam::sql {

/// Fills a database from a backup. Nothing changes unless `finish` returns.
class Restoration {
 public:
  /// Makes the empty tables of the backup's migration. Throws if a server is using the database,
  /// or if it has data and `replaces` is false.
  Restoration(Connection& database, std::int64_t migration, bool replaces);

  /// `next` gives COPY's text in pieces, and then nothing. Returns false, having read none, for a
  /// table that Gloam's migrations do not make.
  bool load_table(const TableShape& table, const std::function<std::string()>& next);
  void load_sequence(const std::string& name, std::int64_t last_value);

  /// Applies the later migrations, enters the ledger, and commits.
  Rewinding finish(std::int64_t backup_made_at);

 private:
  void note_replaced_history();
  void loosen_tables();

  Connection& database_;
  Transaction transaction_;
  /// The columns of the tables that are still to be loaded.
  std::map<std::string, std::string> awaited_;
  /// Puts back the constraints and triggers.
  std::string tightening_;
  Sequences sequences_;
  std::string replaced_lineage_;
  ReplacedHistory replaced_;
};

}  // namespace gloam::sql
