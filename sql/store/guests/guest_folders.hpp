#pragma once

#include <optional>
#include <string>

#include "sql/connection/connection.hpp"

// Packed folders. To the store they are only bytes.

namespace gloam::sql {

std::optional<std::string> guest_folder_of(Connection& database, std::int64_t account_id,
                                           const std::string& game);
/// The caller sees to it that no other sitting is open.
void save_guest_folder(Connection& database, std::int64_t account_id, const std::string& game,
                       const std::string& archive);

/// Empty if there is no copy.
std::string guest_shared_files(Connection& database, const std::string& game);
void save_guest_shared_files(Connection& database, const std::string& game,
                             const std::string& archive);

}  // namespace gloam::sql
