#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace gloam::daemon {

/// `portable` is plain ustar, and is read strictly. The others allow any name, and reading either
/// also takes a plain archive or gzip.
enum class TarKind { portable, gnu, gnu_zstd };

/// The message is the cause that libarchive gave.
class TarError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct TarMember {
  std::string name;
  std::string_view bytes;
  bool is_program = false;
};

/// The same members always give the same bytes.
std::string write_tar(const std::vector<TarMember>& members, TarKind kind,
                      std::int64_t unix_time = 0);

/// Reads an archive that is in memory. Its members throw TarError.
class TarReader {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    /// True for a regular file, and false for a link or a device.
    bool is_plain_file = false;
    bool is_sparse = false;
    /// The size that the header claims. It is untrusted, so check it before `read`.
    std::size_t size = 0;
  };

  TarReader(std::string_view bytes, TarKind kind);

  /// Returns nothing at the end of the archive.
  std::optional<Entry> next();
  /// The contents of the entry that `next` gave last.
  std::string read(const Entry& entry);
  std::size_t bytes_read() const;

 private:
  std::unique_ptr<archive, int (*)(archive*)> tar_;
  TarKind kind_;
};

}  // namespace gloam::daemon
