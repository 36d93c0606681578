#pragma once

#include <filesystem>
#include <optional>

#include "daemon/guests/folders/folder_archive.hpp"

// These functions handle folders that a player's process has written, and may still be writing.
// None follows a link below `root` or waits on a pipe. They throw if the machine fails.

namespace gloam::daemon {

struct FilePart {
  std::string bytes;
  /// The size of the whole file.
  std::int64_t size = 0;
};

/// Returns nothing unless the path is a plain file.
std::optional<FilePart> read_below(const std::filesystem::path& root,
                                   const std::filesystem::path& relative, std::int64_t offset,
                                   std::size_t most_bytes);

/// Each entry counts as 4 KiB plus its size. Folders that are nested too deep count as too much.
bool holds_more_than(const std::filesystem::path& root, std::size_t bytes);

/// Restores the owner's permissions that a player's process removed.
void restore_permissions(const std::filesystem::path& root);

/// Reads only the plain files.
FolderFiles read_folder(const std::filesystem::path& root);

// The functions from here on are only for folders in which no game is running.

void write_folder(const std::filesystem::path& root, const FolderFiles& files);
/// Creates an empty file, or a folder if the path ends in a slash, unless it exists. Anything of
/// another type in its place is removed.
void ensure_below(const std::filesystem::path& root, const std::string& relative);
/// Waits until the whole folder is on the disk.
void sync_folder(const std::filesystem::path& root);
void remove_folder(const std::filesystem::path& root);

}  // namespace gloam::daemon
