#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

/// A file's name has this prefix while the file is being written.
inline constexpr std::string_view mirror_draft_mark = ".gloam-draft-";

/// A folder in a sandbox's memory, and its copy on the disk. Only plain files and folders are
/// copied, and nothing that is mounted inside it.
class MirroredFolder {
 public:
  struct Terms {
    /// The copy on the disk never grows past this.
    std::size_t most_bytes = 0;
    /// Writes must leave at least this much free on the disk.
    std::int64_t reserve_bytes = 0;
    /// Whether other sittings use the same copy. Their changes are then copied in.
    bool is_shared = false;
  };

  enum class Outcome { copied, still_changing, overfull, no_room };

  /// Fills the folder in memory, in which nothing may run yet.
  MirroredFolder(Descriptor memory, Descriptor disk, Terms terms);

  /// Brings the copy to a state that the folder was in, as a crash would leave it.
  Outcome copy_changes();
  /// Makes the last copy, after the game has exited.
  Outcome copy_the_rest();

 private:
  struct Stamp {
    bool is_folder = false;
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t changed_ns = 0;
    bool operator==(const Stamp&) const = default;
  };
  using Listing = std::map<std::string, Stamp>;
  /// The key is the path. A folder's contents are empty.
  using Contents = std::map<std::string, std::string>;

  struct Side {
    Descriptor folder;
    /// Each entry's stamp when it was last copied, in either direction.
    Listing copied;
  };

  static Stamp stamp_of(const struct stat& status);
  static std::size_t bytes_in(const Listing& listing);
  /// Returns nothing if the folder holds too much.
  std::optional<Listing> list(const Side& side) const;
  Outcome copy_out(bool is_last);
  void copy_in();
  bool would_overfill(const Listing& now) const;
  /// Returns false if the disk has no room.
  bool apply(Side& from, Side& to, const Listing& now, const Contents& contents);
  bool put_file(Side& to, const std::string& path, std::string_view bytes);

  Side memory_;
  Side disk_;
  Terms terms_;
  std::set<std::string> mounts_;
  int rounds_unsettled_ = 0;
};

}  // namespace gloam::daemon
