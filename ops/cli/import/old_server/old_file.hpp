#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "daemon/base/system/descriptor.hpp"

struct archive;

namespace gloam::ops {

/// An open file of the old server, to be read once. All throw Refusal with the cause.
class OldFile {
 public:
  explicit OldFile(daemon::Descriptor file);

  std::int64_t size() const { return size_; }
  /// A Unix time.
  std::int64_t changed_at() const { return changed_at_; }

  /// As it is. `limit` names `most_bytes` in the refusal.
  std::string bytes(std::size_t most_bytes, const std::string& limit) const;
  /// The next bytes, out of gzip, bzip2, xz or zstd if it is so packed. Fewer only at its end.
  std::string expanded(std::size_t count);

 private:
  daemon::Descriptor file_;
  std::int64_t size_ = 0;
  std::int64_t changed_at_ = 0;
  std::unique_ptr<archive, int (*)(archive*)> stream_{nullptr, nullptr};
};

/// Without `.gz`, `.bz2`, `.xz` or `.zst`.
std::string_view without_packing_suffix(std::string_view name);

}  // namespace gloam::ops
