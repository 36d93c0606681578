#pragma once

#include <optional>
#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Throws if a Gloam server is connected, even a frozen one.
void require_no_server(Connection& database);

/// Returns the destination's code if the database has been closed for a move.
std::optional<std::string> move_code_of(Connection& database);

/// Closes the database for good, so that every backup from now on has all that ever happened in it.
/// Throws if a server is using it, or if it was closed for another destination.
void close_for_move(Connection& database, const std::string& code);

}  // namespace gloam::sql
