#pragma once

#include "daemon/guests/folders/folder_archive.hpp"
#include "daemon/guests/folders/guest_paths.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// Files that a game leaves among one player's own for another player to find, as NetHack does its
/// bones. Each sitting gets copies of all. No game can reach the pool itself.
class BonesPool {
 public:
  BonesPool(const GuestPaths& places, const GuestEntry& entry)
      : folder_(places.shared(entry) / ".bones"), patterns_(entry.bones) {}
  /// For a recorded game, each file in a shared folder is passed on as bones are.
  explicit BonesPool(std::filesystem::path shared_folder)
      : folder_(std::move(shared_folder)), patterns_{"*"} {}

  /// Copies the pool's files into `files`, and notes on the ticket what was lent.
  void lend(FolderFiles& files, protocol::Fields& ticket) const;
  /// Removes the bones from a player's files and returns them.
  FolderFiles extract(FolderFiles& files) const;
  /// The pool loses those that were used up, and gains those that are new.
  void take_back(const FolderFiles& bones, const protocol::Fields& ticket) const;

  /// Returns some files, chosen at random. They are few, since a recorded game keeps its copies in
  /// its log for ever.
  FolderFiles sample() const;
  /// Stores the files, and removes those that have no contents.
  void update(const FolderFiles& bones, const std::string& draft_name) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::string> patterns_;
};

}  // namespace gloam::daemon
