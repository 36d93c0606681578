#pragma once

#include <map>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

// What the schema holds, by PostgreSQL's own account, so that no migration can be overlooked.
// Names are quoted where SQL needs it.

struct TableShape {
  std::string name;
  /// Set apart by commas, without those that are generated from others.
  std::string columns;
};

std::vector<TableShape> stored_tables(Connection& database);
bool has_table(Connection& database, const std::string& name);

/// The last number that each gave out, or 0.
using Sequences = std::map<std::string, std::int64_t>;
Sequences stored_sequences(Connection& database);

/// The number of the last one. 0 in a database that is not Gloam's.
std::int64_t applied_migrations(Connection& database);

/// Eight hexadecimal digits that tell this server's data from another's. A restore keeps them.
std::string lineage_of(Connection& database);

/// Until the transaction ends: no time limits, and the same text for a value on any server.
void suit_whole_tables(Connection& database);

}  // namespace gloam::sql
