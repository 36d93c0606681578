#pragma once

#include "daemon/guests/entries/guest_settings.hpp"
#include "daemon/guests/folders/guest_paths.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// Writes bubblewrap's command lines. For any thread.
class Jail {
 public:
  using Words = std::vector<std::string>;

  /// `secrets` are the server's own files and folders. No game sees them, even below /usr.
  Jail(GuestPaths places, const GuestSettings& settings,
       std::vector<std::filesystem::path> secrets);

  /// These come first. The keeper is copied, since the service's user may not reach the original.
  void install_keeper(std::string_view program);
  void install_files(const GuestEntry& entry) const;

  struct Run {
    /// Of the player's folder, which has been laid out.
    std::string key;
    std::string player;
    protocol::Size size;
    Words command;
    bool writes_caches = false;
  };

  /// Its standard output must lead to a mirror.
  Words for_game(const GuestEntry& entry, const Run& run) const;
  /// Not in a sandbox.
  Words for_mirror(const GuestEntry& entry, const std::string& key, std::int64_t reserve_mib) const;
  /// For turning a ttyrec into screens. It has no files at all. Throws Refusal with no keeper.
  Words for_developing(const std::string& game, std::string_view ttyrec) const;

 private:
  Words bare() const;
  void add_readable(Words& words, const std::string& outside, const std::string& inside) const;
  void add_system(Words& words, const GuestEntry& entry, const Run& run) const;
  void add_folders(Words& words, const GuestEntry& entry, const Run& run) const;
  /// A game has twice its limit, so that one which unpacks or rewrites its save has room to.
  std::int64_t mib_in_memory() const { return 2 * settings_.guests_folder_mib; }
  std::filesystem::path file_for(const GuestEntry& entry, const std::string& contents) const;

  GuestPaths places_;
  const GuestSettings& settings_;
  std::vector<std::filesystem::path> secrets_;
  std::filesystem::path keeper_;
};

/// The entry's command, after its line of shell if it has one.
Jail::Words command_of(const GuestEntry& entry, const std::string& player);

}  // namespace gloam::daemon
