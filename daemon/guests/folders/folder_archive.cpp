#include "daemon/guests/folders/folder_archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "daemon/system/refusal.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

using FolderTar = std::unique_ptr<archive, int (*)(archive*)>;

std::string folder_tar_error(archive* tar) {
  const char* const cause = archive_error_string(tar);
  return printable(cause != nullptr ? cause : "it is cut short");
}

std::string member_path(archive_entry* entry) {
  const char* const name = archive_entry_pathname(entry);
  const auto path = std::filesystem::path(name != nullptr ? name : "").lexically_normal();
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr ||
      path.is_absolute() || !path.has_filename() || *path.begin() == ".." || path == ".") {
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

std::string folder_tar(const FolderFiles& files, int (*add_filter)(archive*)) {
  std::string packed;
  const FolderTar tar(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status < ARCHIVE_WARN) {
      throw std::runtime_error("cannot pack a folder: " + folder_tar_error(tar.get()));
    }
  };
  require(archive_write_set_format_gnutar(tar.get()));
  require(add_filter(tar.get()));
  require(archive_write_set_bytes_in_last_block(tar.get(), 1));
  const auto append = [](archive*, void* out, const void* bytes, std::size_t count) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), count);
    return static_cast<la_ssize_t>(count);
  };
  require(archive_write_open(tar.get(), &packed, nullptr, append, nullptr));
  for (const auto& [path, contents] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(contents));
    require(archive_write_header(tar.get(), entry.get()));
    require(archive_write_data(tar.get(), contents.data(), contents.size()));
  }
  require(archive_write_close(tar.get()));
  return packed;
}

}  // namespace

std::string pack_files(const FolderFiles& files) {
  return folder_tar(files, archive_write_add_filter_zstd);
}

std::string plain_tar(const FolderFiles& files) {
  return folder_tar(files, archive_write_add_filter_none);
}

FolderFiles unpack_files(std::string_view packed, std::size_t most_bytes) {
  const FolderTar tar(archive_read_new(), archive_read_free);
  archive_read_support_format_tar(tar.get());
  archive_read_support_filter_zstd(tar.get());
  archive_read_support_filter_gzip(tar.get());
  FolderFiles files;
  std::size_t total = 0;
  int status = archive_read_open_memory(tar.get(), packed.data(), packed.size());
  archive_entry* entry = nullptr;
  // It warns of a name that the locale cannot spell, and keeps the name's bytes.
  const auto goes_on = [&] { return status == ARCHIVE_OK || status == ARCHIVE_WARN; };
  while (goes_on()) {
    status = archive_read_next_header(tar.get(), &entry);
    if (!goes_on()) {
      break;
    }
    if (archive_entry_filetype(entry) == AE_IFDIR) {
      continue;
    }
    std::string& contents = files[member_path(entry)];
    const auto size = static_cast<std::size_t>(archive_entry_size(entry));
    if (size > most_bytes - total) {
      throw Refusal(fmt::format("the archive holds more than {} MiB", most_bytes >> 20));
    }
    total += size;
    contents.resize(size);
    if (archive_read_data(tar.get(), contents.data(), size) != std::ssize(contents)) {
      status = ARCHIVE_FATAL;
    }
  }
  if (status != ARCHIVE_EOF) {
    throw Refusal("that is not a whole tar archive: " + folder_tar_error(tar.get()));
  }
  check_no_file_is_folder(files);
  return files;
}

}  // namespace gloam::daemon
