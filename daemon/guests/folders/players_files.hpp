#pragma once

#include <filesystem>
#include <optional>

#include "daemon/guests/folders/folder_archive.hpp"

// Folders in which a player's process has written, and may still. Nothing here follows a link below
// `root`, or waits on a pipe. A failure of the machine's throws.

namespace gloam::daemon {

struct FilePart {
  std::string bytes;
  /// Of the whole file.
  std::int64_t size = 0;
};

/// Empty unless it is a plain file.
std::optional<FilePart> read_below(const std::filesystem::path& root,
                                   const std::filesystem::path& relative, std::int64_t offset,
                                   std::size_t most_bytes);

/// With 4 KiB for each entry, and folders nested too deep counting as too much.
bool holds_more_than(const std::filesystem::path& root, std::size_t bytes);

/// Gives back those that a player took away.
void restore_permissions(const std::filesystem::path& root);

/// Its plain files.
FolderFiles read_folder(const std::filesystem::path& root);

// The rest are for folders in which nothing runs.

void write_folder(const std::filesystem::path& root, const FolderFiles& files);
/// An empty file if there is none, or after a slash a folder. What is in the way is removed.
void ensure_below(const std::filesystem::path& root, const std::string& relative);
/// Waits until all of it is on the disk.
void sync_folder(const std::filesystem::path& root);
void remove_folder(const std::filesystem::path& root);

}  // namespace gloam::daemon
