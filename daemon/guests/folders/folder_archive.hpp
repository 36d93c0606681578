#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// Contents by relative path. A folder is kept only for the files in it.
using FolderFiles = std::map<std::string, std::string>;

/// A tar archive under zstd. The same files give the same bytes.
std::string pack_files(const FolderFiles& files);
/// Not compressed.
std::string plain_tar(const FolderFiles& files);

/// Of a tar archive, plain or under zstd or gzip. Throws Refusal if it is none, holds more than
/// `most_bytes`, or has anything but files and folders with paths that stay inside it.
FolderFiles unpack_files(std::string_view packed, std::size_t most_bytes);

}  // namespace gloam::daemon
