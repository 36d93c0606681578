#pragma once

#include <functional>
#include <optional>

#include "sql/store/database/catalogue.hpp"

namespace gloam::sql {

/// The whole database as it stood at one moment. Play goes on meanwhile, and migrations wait.
class Snapshot {
 public:
  /// Throws if the database is not Gloam's.
  explicit Snapshot(Connection& database);

  /// Returns a Unix time.
  std::int64_t taken_at() const { return taken_at_; }
  std::int64_t migration() const { return migration_; }
  const std::string& postgres_version() const { return postgres_version_; }
  const std::vector<TableShape>& tables() const { return tables_; }
  /// Sequences are read later than the snapshot, so none is behind the rows.
  Sequences sequences() { return stored_sequences(database_); }

  /// Passes each row in COPY's text format.
  void copy_rows(const TableShape& table, const std::function<void(std::string_view)>& take);

 private:
  Connection& database_;
  std::optional<Transaction> transaction_;
  std::int64_t taken_at_ = 0;
  std::int64_t migration_ = 0;
  std::string postgres_version_;
  std::vector<TableShape> tables_;
};

}  // namespace gloam::sql
