#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// Throws, having read little more than the limit, if the file is larger. `check_start` is shown
/// the first 4 KiB before any more is read, and may throw.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes,
                      void (*check_start)(std::string_view) = nullptr);

/// Creates or overwrites the file.
void write_file(const std::filesystem::path& path, std::string_view bytes, mode_t mode = 0644);

/// Replaces the file atomically: readers find the old or the new one, even after a power cut.
void replace_file(const std::filesystem::path& path, std::string_view bytes, mode_t mode);

/// Also makes any missing parent folders.
void make_folder(const std::filesystem::path& path);

}  // namespace gloam::daemon
