#pragma once

#include <map>
#include <optional>
#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct FileSlot {
  std::int64_t account_id = 0;
  std::string game;
  /// The kind is `save` or `options`.
  std::string kind;
};

struct ImportedFile {
  std::string path;
  std::string file_digest;
  std::string stored_digest;
};

std::optional<ImportedFile> imported_file(Connection& database, const FileSlot& slot);
void note_imported_file(Connection& database, const FileSlot& slot, const ImportedFile& file);

/// The paths of a game's imported saves, by their players' names.
std::map<std::string, std::string> imported_saves(Connection& database, const std::string& game);
void forget_imported_file(Connection& database, const FileSlot& slot);

/// Returns false, having done nothing, unless the player's own options are still `expected`.
bool swap_guest_options(Connection& database, const FileSlot& slot,
                        const std::optional<std::string>& expected, const std::string& contents);

/// Whether the player has begun a sitting of the game on this server. Imports do not count.
bool has_played_here(Connection& database, std::int64_t account_id, const std::string& game);

/// Keeps a sitting from beginning until the transaction ends. Returns false if one is open.
bool hold_guest_folder(Connection& database, std::int64_t account_id, const std::string& game);

}  // namespace gloam::sql
