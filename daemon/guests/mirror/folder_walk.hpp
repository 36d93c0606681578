#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "daemon/base/system/descriptor.hpp"

// These functions handle folders that a player's process has written, and may still be writing.
// None follows a link or waits on a pipe. A failure of the machine, such as a full descriptor
// table, throws std::system_error, so that it is never mistaken for a missing file.

namespace gloam::daemon {

/// Opens `path` for reading. It is relative to the folder, and may be empty. The result is empty if
/// the path is missing or passes through a link.
Descriptor open_below(int folder, std::string_view path);
/// The result is empty if the folder does not exist.
Descriptor open_folder(const std::string& path);

/// Throws for errno, unless the folder's contents could have caused the error.
void throw_if_machine_failed(const char* action);

enum class WalkStep { go_on, pass_over, stop };
using EntryVisitor = std::function<WalkStep(const std::string& path, const struct stat&)>;

/// Visits folders before their contents, and restores permissions that a player removed. Returns
/// false if it was stopped, or met folders nested more than 16 deep.
bool walk_below(int folder, const EntryVisitor& visit);

/// What an entry counts for against a limit.
inline std::size_t bytes_counted_for(const struct stat& status) {
  return 4096 + (S_ISREG(status.st_mode) ? status.st_size : 0);
}

/// Returns the free space on the folder's disk. Each free inode counts for at most 16 KiB.
std::int64_t free_bytes_at(int folder);

}  // namespace gloam::daemon
