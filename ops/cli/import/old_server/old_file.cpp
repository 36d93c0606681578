#include "ops/cli/import/old_server/old_file.hpp"

#include <archive.h>
#include <sys/stat.h>

#include <system_error>

#include "daemon/base/system/refusal.hpp"

namespace gloam::ops {

OldFile::OldFile(daemon::Descriptor file) : file_(std::move(file)) {
  struct stat status {};
  daemon::checked(fstat(file_.get(), &status), "cannot look at an open file");
  size_ = status.st_size;
  changed_at_ = status.st_mtime;
}

std::string OldFile::bytes(std::size_t most_bytes, const std::string& limit) const {
  try {
    std::string bytes = daemon::read_all(file_.get(), most_bytes, "it cannot be read");
    if (bytes.size() > most_bytes) {
      throw daemon::Refusal("it is larger than " + limit);
    }
    return bytes;
  } catch (const std::system_error& error) {
    throw daemon::Refusal(error.what());
  }
}

std::string OldFile::expanded(std::size_t count) {
  if (size_ == 0) {
    return "";
  }
  const auto require = [&](la_ssize_t outcome) {
    if (outcome < 0) {
      const char* const cause = archive_error_string(stream_.get());
      throw daemon::Refusal(std::string("it cannot be unpacked: ") +
                            (cause != nullptr ? cause : "it is damaged or empty"));
    }
    return outcome;
  };
  if (!stream_) {
    stream_ = {archive_read_new(), archive_read_free};
    archive_read_support_filter_gzip(stream_.get());
    archive_read_support_filter_bzip2(stream_.get());
    archive_read_support_filter_xz(stream_.get());
    archive_read_support_filter_zstd(stream_.get());
    archive_read_support_format_raw(stream_.get());
    require(archive_read_open_fd(stream_.get(), file_.get(), 65536));
    archive_entry* entry = nullptr;
    require(archive_read_next_header(stream_.get(), &entry));
  }
  std::string bytes(count, '\0');
  bytes.resize(require(archive_read_data(stream_.get(), bytes.data(), count)));
  return bytes;
}

std::string_view without_packing_suffix(std::string_view name) {
  for (const std::string_view suffix : {".gz", ".bz2", ".xz", ".zst"}) {
    if (name.ends_with(suffix)) {
      return name.substr(0, name.size() - suffix.size());
    }
  }
  return name;
}

}  // namespace gloam::ops
