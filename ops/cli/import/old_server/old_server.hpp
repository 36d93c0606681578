#pragma once

#include <filesystem>
#include <optional>

namespace gloam::ops {

struct OldServer {
  /// Its SQLite database or flat file.
  std::filesystem::path accounts;
  /// Its chroot. Empty if nothing tells where that is.
  std::optional<std::filesystem::path> root;
};

/// From its file of accounts or its folder, and the root if the operator gave one.
OldServer find_old_server(const std::filesystem::path& path,
                          const std::optional<std::string>& root);

}  // namespace gloam::ops
