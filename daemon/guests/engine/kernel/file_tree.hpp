#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

namespace gloam::guest_engine {

/// A file, folder, device or pipe.
struct Node {
  enum class Kind { file, folder, terminal, null, zero, random, pipe };

  std::string_view bytes() const { return is_pinned ? pinned : written; }

  Kind kind = Kind::file;
  std::uint64_t number = 0;
  unsigned permissions = 0644;
  std::int64_t changed_at = 0;
  /// A pinned node cannot be changed.
  bool is_pinned = false;
  std::string_view pinned;
  std::string written;
  std::map<std::string, std::shared_ptr<Node>, std::less<>> children;
};

/// Files by their whole path. A folder's path ends with a slash.
using Files = std::map<std::string, std::string>;

/// A missing file counts as empty.
inline std::string_view contents_of(const Files& files, const std::string& path) {
  const auto found = files.find(path);
  return found == files.end() ? std::string_view() : found->second;
}

/// All the files that a guest can see, in memory. There are no symbolic links, and a folder lists
/// its names in order. Paths must be whole and normal. Methods throw CallError.
class FileTree {
 public:
  /// Pinned files all have this time, so that a cache that was made from them stays fresh.
  static constexpr std::int64_t pinned_time = 1'000'000'000;

  /// Returns the whole, normal form of a path that may be relative to `folder`.
  static std::string resolved(const std::string& folder, const std::string& path);

  /// Adds the node, and pinned folders above it where there are none. Below a folder that is not
  /// pinned, those are not either.
  Node& install(std::string_view path, Node node);
  /// Returns what is not pinned at or below the path.
  Files written_below(const std::string& path) const;

  /// Every path at which the guest has put a file, even if it is gone again.
  const std::set<std::string>& made_paths() const { return made_paths_; }

  /// Returns null if only the last part of the path is missing.
  std::shared_ptr<Node> find(std::string_view path) const;
  std::shared_ptr<Node> existing(std::string_view path) const;
  std::shared_ptr<Node> create(std::string_view path, Node node);
  void link(std::string_view path, std::shared_ptr<Node> node);
  void remove(std::string_view path, bool is_folder);
  void rename(std::string_view from, std::string_view to);

 private:
  Node& parent_of(std::string_view path) const;
  Node& writable_parent_of(std::string_view path) const;

  std::set<std::string> made_paths_;
  std::uint64_t node_count_ = 1;
  std::shared_ptr<Node> root_ =
      std::make_shared<Node>(Node{Node::Kind::folder, 1, 0755, pinned_time, true});
};

}  // namespace gloam::guest_engine
