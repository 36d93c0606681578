#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// File contents by relative path. Empty folders are not kept.
using FolderFiles = std::map<std::string, std::string>;

/// A tar archive under zstd. The same files give the same bytes.
std::string pack_files(const FolderFiles& files);
/// Returns an uncompressed tar archive.
std::string plain_tar(const FolderFiles& files);

/// Reads a tar archive that is plain, zstd or gzip. Throws Refusal if it is not one, holds more
/// than `most_bytes`, or has anything but files and folders with paths that stay inside it.
FolderFiles unpack_files(std::string_view packed, std::size_t most_bytes);

}  // namespace gloam::daemon
