#pragma once

#include <filesystem>

#include "daemon/guests/entries/entry.hpp"

namespace gloam::daemon {

/// The layout of `guests.folder`. A key names one player's folder of one game.
struct GuestPaths {
  static std::string key(const std::string& game, std::int64_t account_id) {
    return game + '.' + std::to_string(account_id);
  }

  std::filesystem::path locks() const { return root / "locks"; }
  /// Holds the players' folders that are in use or waiting to be stored.
  std::filesystem::path sitting_folders() const { return root / "running"; }
  std::filesystem::path sitting_folder(const std::string& key) const {
    return sitting_folders() / key;
  }
  std::filesystem::path home(const std::string& key) const { return sitting_folder(key) / "files"; }
  /// This file exists while the folder in the sandbox is too large to be copied to `home`.
  std::filesystem::path overfull_mark(const std::string& key) const {
    return sitting_folder(key) / "overfull";
  }
  std::filesystem::path set_aside() const { return root / "set-aside"; }
  std::filesystem::path of_game(const GuestEntry& entry) const {
    return root / "games" / entry.name;
  }
  std::filesystem::path shared(const GuestEntry& entry) const { return of_game(entry) / "shared"; }
  std::filesystem::path caches(const GuestEntry& entry) const { return of_game(entry) / "caches"; }

  std::filesystem::path root;
};

/// Where a shared file or a cache lies below its folder on the machine.
inline std::string without_root(const std::string& path) {
  return std::filesystem::path(path).relative_path();
}

}  // namespace gloam::daemon
