#pragma once

#include "ops/cli/import/files/file_import.hpp"

namespace gloam::ops {

/// One player's files of one kind, for one game. The paths point into the OldTree.
struct PlayerFiles {
  const sql::Account* account = nullptr;
  std::vector<const std::string*> paths;
};

/// The key is the player's name, which unlike an id is the same in a dry run.
using FilesByPlayer = std::map<std::string, PlayerFiles>;

struct GameClaims {
  const daemon::GuestEntry* entry = nullptr;
  FilesByPlayer saves;
  FilesByPlayer options;
  FilesByPlayer recordings;
  std::vector<const std::string*> logs;
};

using Claims = std::vector<GameClaims>;

/// Sorts the old files by the entries' patterns, and reports those that belong to nobody, to no
/// hosted game or to several.
Claims claim_files(const FileImport& import);

/// Returns the file's folder, with `NAME` and `N` in place of the player's name and initial.
std::string place_of(const std::string& path, const std::string& player);

}  // namespace gloam::ops
