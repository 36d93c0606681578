#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "daemon/base/system/descriptor.hpp"

// For folders that a player's process has written, and may still. Nothing here follows a link or
// waits on a pipe. A failure that is the machine's, such as a full table of descriptors, throws
// std::system_error, so that it is never taken for a fact about the folder.

namespace gloam::daemon {

/// For reading. Empty if nothing of the kind is there. `path` is relative to the folder, and may be
/// empty.
Descriptor open_below(int folder, std::string_view path);
/// Empty if it is not there.
Descriptor open_folder(const std::string& path);

/// Throws for errno, unless what is in the folder can have caused it.
void throw_if_machine_failed(const char* action);

enum class WalkStep { go_on, pass_over, stop };
using EntryVisitor = std::function<WalkStep(const std::string& path, const struct stat&)>;

/// Folders come before their contents. It gives back the permissions that a player took away.
/// Returns false if it was stopped, or met folders nested more than 16 deep.
bool walk_below(int folder, const EntryVisitor& visit);

/// What an entry counts for against a limit.
inline std::size_t bytes_counted_for(const struct stat& status) {
  return 4096 + (S_ISREG(status.st_mode) ? status.st_size : 0);
}

/// On the folder's disk. Each free inode counts for at most 16 KiB.
std::int64_t free_bytes_at(int folder);

}  // namespace gloam::daemon
