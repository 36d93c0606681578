#pragma once

#include <filesystem>
#include <optional>

#include "daemon/base/system/descriptor.hpp"
#include "ops/cli/storage/backups/backup.hpp"

namespace gloam::ops {

struct NewerBackup {
  std::string name;
  /// The file is positioned at its start.
  daemon::Descriptor file;
};

/// Finds the newest sound `.backup` file that the same server made after the one being restored. It
/// looks beside that one and in the server's backup folder.
std::optional<NewerBackup> find_newer_backup(const BackupLabel& label,
                                             const std::filesystem::path& restored,
                                             const std::filesystem::path& backup_folder);

}  // namespace gloam::ops
