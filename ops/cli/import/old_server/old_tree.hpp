#pragma once

#include <span>
#include <vector>

#include "ops/cli/import/old_server/file_opener.hpp"
#include "ops/cli/import/old_server/old_file.hpp"

namespace gloam::ops {

/// The old server's files, as they were listed when this was made. Paths are relative to its root.
/// Make it before root's rights are given up.
class OldTree {
 public:
  explicit OldTree(const std::filesystem::path& root);

  /// The sorted paths of everything but folders.
  const std::vector<std::string>& paths() const { return paths_; }
  std::span<const std::string> starting_with(std::string_view start) const;
  /// The symbolic links among them that could stand for a folder.
  const std::vector<std::string>& links() const { return links_; }
  /// Each folder that could not be listed, and why.
  const std::vector<std::pair<std::string, std::string>>& closed_folders() const { return closed_; }
  /// Whether the file is gone from a folder that is still there.
  bool has_lost(const std::string& path) const;

  OldFile open(const std::string& path) const { return OldFile(opener_.open(path)); }

 private:
  void list(const std::filesystem::path& root, const std::string& folder);

  FileOpener opener_;
  std::vector<std::string> paths_;
  std::vector<std::string> folders_;
  std::vector<std::string> links_;
  std::vector<std::pair<std::string, std::string>> closed_;
};

/// Returns the path up to and including its last slash, or empty if it has none.
inline std::string_view folder_part(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}
inline std::string_view name_part(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace gloam::ops
