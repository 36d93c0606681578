#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "daemon/base/system/descriptor.hpp"

struct archive;

namespace gloam::ops {

/// An open file of the old server, to be read once. Its members throw Refusal with the cause.
class OldFile {
 public:
  explicit OldFile(daemon::Descriptor file);

  std::int64_t size() const { return size_; }
  /// A Unix time.
  std::int64_t changed_at() const { return changed_at_; }

  /// Returns the raw bytes. `limit` describes `most_bytes` in the refusal.
  std::string bytes(std::size_t most_bytes, const std::string& limit) const;
  /// Returns the next bytes, unpacking gzip, bzip2, xz or zstd. It returns fewer only at the end.
  std::string expanded(std::size_t count);

 private:
  daemon::Descriptor file_;
  std::int64_t size_ = 0;
  std::int64_t changed_at_ = 0;
  std::unique_ptr<archive, int (*)(archive*)> stream_{nullptr, nullptr};
};

/// Strips `.gz`, `.bz2`, `.xz` or `.zst`.
std::string_view without_packing_suffix(std::string_view name);

}  // namespace gloam::ops
