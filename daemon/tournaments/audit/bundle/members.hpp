#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "daemon/base/system/tar.hpp"

namespace gloam::daemon {

struct TarVisitor {
  /// Asked before a file's contents are read. Throws to refuse it.
  std::function<void(const std::string& name, std::size_t bytes)> admit;
  std::function<void(const std::string& name, std::string bytes)> take;
};

/// Reads an untrusted archive in memory. Throws FormatError unless it is whole and uncompressed,
/// and holds only plain files and a few folders.
void read_bundle_members(std::string_view file, const TarVisitor& visitor);

/// Throws FormatError unless the bytes begin a tar archive. It needs at least the first 512.
void require_tar_start(std::string_view file);

}  // namespace gloam::daemon
