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

/// `path` is the file of accounts or the server's folder. `root`, if given, names the chroot.
OldServer find_old_server(const std::filesystem::path& path,
                          const std::optional<std::string>& root);

}  // namespace gloam::ops
