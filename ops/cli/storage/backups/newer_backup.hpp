#pragma once

#include <filesystem>
#include <optional>

#include "daemon/base/system/descriptor.hpp"
#include "ops/cli/storage/backups/backup.hpp"

namespace gloam::ops {

struct NewerBackup {
  std::string name;
  /// At its start.
  daemon::Descriptor file;
};

/// The newest sound backup that the same server made after the one that is being restored, beside
/// that one or in the server's folder of backups. Its name ends in `.backup`.
std::optional<NewerBackup> find_newer_backup(const BackupLabel& label,
                                             const std::filesystem::path& restored,
                                             const std::filesystem::path& backup_folder);

}  // namespace gloam::ops
