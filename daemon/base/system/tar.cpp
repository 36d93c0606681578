#include "daemon/base/system/tar.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

namespace {

// libarchive warns of a name that the locale cannot spell, and keeps the name's bytes.
void check_tar_status(archive* tar, TarKind kind, la_ssize_t status) {
  if (status < 0 && (status != ARCHIVE_WARN || kind == TarKind::portable)) {
    const char* const cause = archive_error_string(tar);
    throw TarError(printable(cause != nullptr ? cause : "it is cut short"));
  }
}

la_ssize_t append_to_string(archive* /*tar*/, void* out, const void* bytes, std::size_t count) {
  static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), count);
  return static_cast<la_ssize_t>(count);
}

}  // namespace

std::string write_tar(const std::vector<TarMember>& members, TarKind kind, std::int64_t unix_time) {
  std::string file;
  const std::unique_ptr<archive, int (*)(archive*)> tar(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t status) { check_tar_status(tar.get(), kind, status); };
  if (kind == TarKind::portable) {
    require(archive_write_set_format_ustar(tar.get()));
  } else {
    require(archive_write_set_format_gnutar(tar.get()));
    require(archive_write_set_bytes_in_last_block(tar.get(), 1));
  }
  if (kind == TarKind::gnu_zstd) {
    require(archive_write_add_filter_zstd(tar.get()));
  }
  require(archive_write_open(tar.get(), &file, nullptr, append_to_string, nullptr));
  for (const TarMember& member : members) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), member.name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (member.is_program ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(member.bytes));
    archive_entry_set_mtime(entry.get(), unix_time, 0);
    require(archive_write_header(tar.get(), entry.get()));
    require(archive_write_data(tar.get(), member.bytes.data(), member.bytes.size()));
  }
  require(archive_write_close(tar.get()));
  return file;
}

TarReader::TarReader(std::string_view bytes, TarKind kind)
    : tar_(archive_read_new(), archive_read_free), kind_(kind) {
  archive_read_support_format_tar(tar_.get());
  if (kind != TarKind::portable) {
    archive_read_support_filter_zstd(tar_.get());
    archive_read_support_filter_gzip(tar_.get());
  }
  check_tar_status(tar_.get(), kind,
                   archive_read_open_memory(tar_.get(), bytes.data(), bytes.size()));
}

std::optional<TarReader::Entry> TarReader::next() {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(tar_.get(), &entry);
  if (status == ARCHIVE_EOF) {
    return std::nullopt;
  }
  check_tar_status(tar_.get(), kind_, status);
  const char* const name = archive_entry_pathname(entry);
  return Entry{.name = name != nullptr ? name : "",
               .is_folder = archive_entry_filetype(entry) == AE_IFDIR,
               .is_plain_file = archive_entry_filetype(entry) == AE_IFREG &&
                                archive_entry_hardlink(entry) == nullptr,
               .is_sparse = archive_entry_sparse_count(entry) > 0,
               .size = static_cast<std::size_t>(archive_entry_size(entry))};
}

std::string TarReader::read(const Entry& entry) {
  std::string bytes(entry.size, '\0');
  if (archive_read_data(tar_.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
    check_tar_status(tar_.get(), kind_, ARCHIVE_FATAL);
  }
  return bytes;
}

std::size_t TarReader::bytes_read() const {
  return static_cast<std::size_t>(archive_filter_bytes(tar_.get(), 0));
}

}  // namespace gloam::daemon
