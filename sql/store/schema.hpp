#pragma once

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Applies the migrations that the database lacks, all or none. Throws if a later Gloam wrote it.
void migrate(Connection& database);

/// Makes the database named gloam. `maintenance` is connected to another one of its cluster.
void create_database_if_missing(Connection& maintenance);

/// Throws DatabaseError unless the database answers.
void check_reachable(Connection& database);

}  // namespace gloam::sql
