#pragma once

#include <map>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

// These ask PostgreSQL's catalogue what the schema holds, so that no migration can be overlooked.
// Names are quoted where SQL needs it.

struct TableShape {
  std::string name;
  /// The names, separated by commas. Generated columns are left out.
  std::string columns;
};

std::vector<TableShape> stored_tables(Connection& database);
bool has_table(Connection& database, const std::string& name);

/// Maps each sequence to the last number that it gave out, or 0.
using Sequences = std::map<std::string, std::int64_t>;
Sequences stored_sequences(Connection& database);

/// Returns the number of the last migration, or 0 in a database that is not Gloam's.
std::int64_t applied_migrations(Connection& database);

/// Eight hexadecimal digits that tell this server's data from another's. A restore keeps them.
std::string lineage_of(Connection& database);

/// Until the transaction ends, lifts time limits and fixes the text formats of values.
void prepare_for_bulk_work(Connection& database);

}  // namespace gloam::sql
