#pragma once

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Applies the migrations that the database lacks, all or none. Throws if a later Gloam wrote it,
/// or if it was closed for a move.
void migrate(Connection& database);

/// Applies migrations up to the number `last`, in a transaction that the caller has begun.
void apply_migrations(Connection& database, std::int64_t last);

std::int64_t known_migrations();

/// Whether a table of this name is Gloam's.
bool is_named_by_migrations(const std::string& table);

/// Makes the database named gloam. `maintenance` is connected to another one of its cluster.
void create_database_if_missing(Connection& maintenance);

}  // namespace gloam::sql
