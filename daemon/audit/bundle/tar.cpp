#include "daemon/audit/bundle/tar.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "daemon/system/text.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {
namespace {

using protocol::FormatError;
using TarHandle = std::unique_ptr<archive, int (*)(archive*)>;

constexpr std::size_t tar_block_bytes = 512;

std::string tar_error(archive* tar) {
  const char* const cause = archive_error_string(tar);
  return printable(cause != nullptr ? cause : "no cause is given");
}

la_ssize_t append_to_string(archive* /*tar*/, void* out, const void* bytes, std::size_t count) {
  static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), count);
  return static_cast<la_ssize_t>(count);
}

// The library takes a file that stops between two members for a whole one.
void require_tar_ending(std::string_view file) {
  if (file.size() % tar_block_bytes != 0 ||
      !file.ends_with(std::string(2 * tar_block_bytes, '\0'))) {
    throw FormatError("the bundle is truncated: fetch it again");
  }
}

void read_tar_member(archive* tar, archive_entry* entry, std::size_t file_bytes,
                     const TarVisitor& visitor) {
  const char* const path = archive_entry_pathname(entry);
  std::string name = path != nullptr ? path : "";
  name.erase(0, name.starts_with("./") ? 2 : 0);
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr ||
      archive_entry_sparse_count(entry) > 0) {
    throw FormatError("the bundle's member " + in_quotes(name) + " is not a plain file");
  }
  const auto size = static_cast<std::size_t>(archive_entry_size(entry));
  visitor.admit(name, size);
  if (size > file_bytes - static_cast<std::size_t>(archive_filter_bytes(tar, 0))) {
    throw FormatError("the bundle is truncated in " + in_quotes(name));
  }
  std::string bytes(size, '\0');
  if (archive_read_data(tar, bytes.data(), size) != static_cast<la_ssize_t>(size)) {
    throw FormatError("the bundle is damaged in " + in_quotes(name));
  }
  visitor.take(name, std::move(bytes));
}

}  // namespace

std::string write_tar(const std::vector<TarMember>& members, std::int64_t unix_time) {
  std::string file;
  const TarHandle tar(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status < 0) {
      throw std::runtime_error("cannot write the bundle: " + tar_error(tar.get()));
    }
  };
  require(archive_write_set_format_ustar(tar.get()));
  require(archive_write_open(tar.get(), &file, nullptr, append_to_string, nullptr));
  for (const TarMember& member : members) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), member.name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (member.is_program ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(member.bytes.size()));
    archive_entry_set_mtime(entry.get(), unix_time, 0);
    require(archive_write_header(tar.get(), entry.get()));
    require(archive_write_data(tar.get(), member.bytes.data(), member.bytes.size()));
  }
  require(archive_write_close(tar.get()));
  return file;
}

void require_tar_start(std::string_view file) {
  constexpr std::size_t magic_offset = 257;
  if (file.size() < tar_block_bytes || !file.substr(magic_offset).starts_with("ustar")) {
    throw FormatError(file.empty() ? "the file is empty"
                                   : "it is neither a replay file nor an audit bundle, which is an "
                                     "uncompressed tar archive");
  }
}

void read_tar(std::string_view file, const TarVisitor& visitor) {
  constexpr int most_folders = 8;
  require_tar_start(file);
  require_tar_ending(file);
  const TarHandle tar(archive_read_new(), archive_read_free);
  archive_read_support_format_tar(tar.get());
  int status = archive_read_open_memory(tar.get(), file.data(), file.size());
  int folders = 0;
  archive_entry* entry = nullptr;
  while (status == ARCHIVE_OK &&
         (status = archive_read_next_header(tar.get(), &entry)) == ARCHIVE_OK) {
    if (archive_entry_filetype(entry) != AE_IFDIR || ++folders > most_folders) {
      read_tar_member(tar.get(), entry, file.size(), visitor);
    }
  }
  if (status != ARCHIVE_EOF) {
    throw FormatError("the bundle is damaged: " + tar_error(tar.get()));
  }
  if (file.find_first_not_of('\0', archive_filter_bytes(tar.get(), 0)) != std::string_view::npos) {
    throw FormatError("the bundle has stray bytes after its end");
  }
}

}  // namespace gloam::daemon
