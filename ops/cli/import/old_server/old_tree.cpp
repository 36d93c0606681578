#include "ops/cli/import/old_server/old_tree.hpp"

#include <algorithm>

namespace gloam::ops {

OldTree::OldTree(const std::filesystem::path& root) : opener_(root) {
  list(root, "");
  std::ranges::sort(paths_);
  std::ranges::sort(folders_);
  std::ranges::sort(links_);
  std::ranges::sort(closed_);
}

void OldTree::list(const std::filesystem::path& root, const std::string& folder) {
  // A chroot often has the machine's own /proc, /sys and /dev mounted in it.
  if (folder == "proc/" || folder == "sys/" || folder == "dev/") {
    return;
  }
  std::vector<std::string> inner;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(root / folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::string path = folder + entry->path().filename().string();
    std::error_code vanished;
    if (entry->is_symlink(vanished)) {
      if (!entry->is_regular_file(vanished)) {
        links_.push_back(path);
      }
    } else if (entry->is_directory(vanished)) {
      inner.push_back(path + '/');
      continue;
    }
    paths_.push_back(std::move(path));
  }
  if (error) {
    closed_.emplace_back(folder, error.message());
  } else {
    folders_.push_back(folder);
  }
  for (const std::string& path : inner) {
    list(root, path);
  }
}

std::span<const std::string> OldTree::starting_with(std::string_view start) const {
  const auto found = std::ranges::equal_range(
      paths_, start, {}, [&](std::string_view path) { return path.substr(0, start.size()); });
  return {found.begin(), found.end()};
}

bool OldTree::has_lost(const std::string& path) const {
  return std::ranges::binary_search(folders_, std::string(folder_part(path))) &&
         !std::ranges::binary_search(paths_, path);
}

}  // namespace gloam::ops
