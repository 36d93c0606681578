#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/games/game_lists.hpp"

// The store treats a packed save folder as opaque bytes.

namespace gloam::sql {

std::optional<std::string> guest_folder_of(Connection& database, std::int64_t account_id,
                                           const std::string& game);
/// Keeps the previous one as an earlier folder. The caller ensures that no other sitting is open.
void save_guest_folder(Connection& database, std::int64_t account_id, const std::string& game,
                       const std::string& archive);

/// Stores what a recorded game has left. A game that has ended replaces only the folder of itself
/// or an earlier recorded game, since its verdict may come late.
void save_recorded_folder(Connection& database, const GameSummary& game,
                          const std::string& archive);
/// Returns the folder, unless a recorded game left it or its player has put it aside.
std::optional<std::string> hosted_folder_of(Connection& database, std::int64_t account_id,
                                            const std::string& game);
void put_hosted_folder_aside(Connection& database, std::int64_t account_id,
                             const std::string& game);

struct KeptFolder {
  /// The number is 0 for the current folder.
  std::int64_t number = 0;
  /// The time in UTC, such as 2026-12-25 18:00:00.
  std::string stored_at;
  std::string archive;
};

/// Returns the current folder, and then the earlier ones, newest first.
std::vector<KeptFolder> kept_guest_folders(Connection& database, std::int64_t account_id,
                                           const std::string& game);

/// Returns an empty string if no copy is stored.
std::string guest_shared_files(Connection& database, const std::string& game);
void save_guest_shared_files(Connection& database, const std::string& game,
                             const std::string& archive);

}  // namespace gloam::sql
