#include "daemon/guests/folders/folder_archive.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/tar.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

std::string member_path(const TarReader::Entry& entry) {
  const auto path = std::filesystem::path(entry.name).lexically_normal();
  if (!entry.is_plain_file || path.is_absolute() || !path.has_filename() || *path.begin() == ".." ||
      path == ".") {
    throw Refusal("the archive's " + in_quotes(path.string()) + " is not a plain file inside it");
  }
  return path;
}

void check_no_file_is_folder(const FolderFiles& files) {
  for (const auto& [path, contents] : files) {
    const auto inner = files.lower_bound(path + '/');
    if (inner != files.end() && inner->first.starts_with(path + '/')) {
      throw Refusal("the archive's " + in_quotes(path) + " is both a file and a folder");
    }
  }
}

std::string folder_tar(const FolderFiles& files, TarKind kind) {
  std::vector<TarMember> members;
  for (const auto& [path, contents] : files) {
    members.push_back({path, contents});
  }
  return write_tar(members, kind);
}

}  // namespace

std::string pack_files(const FolderFiles& files) { return folder_tar(files, TarKind::gnu_zstd); }

std::string plain_tar(const FolderFiles& files) { return folder_tar(files, TarKind::gnu); }

FolderFiles unpack_files(std::string_view packed, std::size_t most_bytes) {
  FolderFiles files;
  std::size_t total = 0;
  try {
    TarReader tar(packed, TarKind::gnu_zstd);
    while (const auto entry = tar.next()) {
      if (entry->is_folder) {
        continue;
      }
      std::string& contents = files[member_path(*entry)];
      if (entry->size > most_bytes - total) {
        throw Refusal(fmt::format("the archive holds more than {} MiB", most_bytes >> 20));
      }
      total += entry->size;
      contents = tar.read(*entry);
    }
  } catch (const TarError& error) {
    throw Refusal(std::string("that is not a whole tar archive: ") + error.what());
  }
  check_no_file_is_folder(files);
  return files;
}

}  // namespace gloam::daemon
