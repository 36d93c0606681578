#include "ops/cli/storage/backups/newer_backup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>

namespace gloam::ops {
namespace {

// The newer backup's accounts will be trusted, and a lineage is no secret. So it must be a file
// that only root or the owner of the restored file could have written.
bool is_trusted_file(int descriptor, uid_t owner) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         (status.st_uid == owner || status.st_uid == 0) &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

}  // namespace

std::optional<NewerBackup> find_newer_backup(const BackupLabel& label,
                                             const std::filesystem::path& restored,
                                             const std::filesystem::path& backup_folder) {
  std::multimap<std::int64_t, NewerBackup, std::greater<>> found;
  // In the server's backup folder, the trusted owner is the owner of that folder.
  for (const auto& [folder, owned] : {std::pair(absolute(restored).parent_path(), restored),
                                      std::pair(backup_folder, backup_folder)}) {
    struct stat status {};
    std::error_code unreadable;
    if (label.lineage.empty() || stat(owned.c_str(), &status) != 0) {
      continue;
    }
    for (const std::filesystem::path& path :
         std::filesystem::directory_iterator(folder, unreadable)) {
      if (path.extension() != ".backup") {
        continue;
      }
      daemon::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
      try {
        if (is_trusted_file(file.get(), status.st_uid)) {
          BackupReader reader(file.get(), path);
          const BackupLabel other = read_backup_label(reader);
          if (other.lineage == label.lineage && other.made_at > label.made_at) {
            found.emplace(other.made_at, NewerBackup{path, std::move(file)});
          }
        }
      } catch (const std::runtime_error&) {
        continue;  // The file is not a backup that this Gloam can read.
      }
    }
  }
  for (auto& [made_at, backup] : found) {
    try {
      lseek(backup.file.get(), 0, SEEK_SET);
      check_backup_file(backup.file.get(), backup.name);
      lseek(backup.file.get(), 0, SEEK_SET);
      return std::move(backup);
    } catch (const std::runtime_error&) {
      continue;  // Its damage may be why an older backup is being restored.
    }
  }
  return std::nullopt;
}

}  // namespace gloam::ops
