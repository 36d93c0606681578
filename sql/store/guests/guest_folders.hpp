#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

// Packed folders. To the store they are only bytes.

namespace gloam::sql {

std::optional<std::string> guest_folder_of(Connection& database, std::int64_t account_id,
                                           const std::string& game);
/// The one before becomes an earlier folder. The caller sees to it that no other sitting is open.
void save_guest_folder(Connection& database, std::int64_t account_id, const std::string& game,
                       const std::string& archive);

struct KeptFolder {
  /// 0 for the current one.
  std::int64_t number = 0;
  /// In UTC, such as 2026-12-25 18:00:00.
  std::string stored_at;
  std::string archive;
};

/// The current one, and then the earlier ones from the newest.
std::vector<KeptFolder> kept_guest_folders(Connection& database, std::int64_t account_id,
                                           const std::string& game);

/// Empty if there is no copy.
std::string guest_shared_files(Connection& database, const std::string& game);
void save_guest_shared_files(Connection& database, const std::string& game,
                             const std::string& archive);

}  // namespace gloam::sql
