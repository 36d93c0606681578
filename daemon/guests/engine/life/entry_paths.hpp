#pragma once

#include <optional>

#include "daemon/guests/engine/kernel/file_tree.hpp"
#include "daemon/guests/entries/entry.hpp"
#include "daemon/guests/pinned/left_files.hpp"

namespace gloam::guest_engine {

/// Says what each of a player's files is for. It takes whole paths, as the game sees them.
class EntryPaths {
 public:
  EntryPaths(const daemon::GuestEntry& entry, std::string player)
      : entry_(entry), player_(std::move(player)) {}

  const daemon::GuestEntry& entry() const { return entry_; }
  const std::string& player() const { return player_; }
  /// Returns the whole path of one that the entry gives.
  std::string whole(const std::string& given) const;
  /// Returns nothing for a file outside the player's folder.
  std::optional<std::string> in_folder(const std::string& path) const;
  bool is_save(const std::string& path) const;
  /// Whether any game may be given this file. Any other could be a save.
  bool is_ordinary_input(const std::string& path) const;

  /// `given` is what the log last gave of each file. An ended game leaves its player only the
  /// entry's `keeps` and the options, and only an ended one leaves anything for others.
  daemon::LeftFiles left_of(const Files& files, const Files& given, bool has_ended) const;

 private:
  bool is_options(const std::string& path) const;
  bool is_kept(const std::string& path) const;
  /// For bones and shared files, returns the path as the entry would give it.
  std::optional<std::string> name_for_others(const std::string& path) const;

  const daemon::GuestEntry& entry_;
  std::string player_;
};

}  // namespace gloam::guest_engine
