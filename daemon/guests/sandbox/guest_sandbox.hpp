#pragma once

#include <memory>

#include "daemon/base/system/reaper.hpp"
#include "daemon/guests/entries/guest_settings.hpp"
#include "daemon/guests/folders/guest_paths.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// Writes bubblewrap's command lines. Any thread may use it.
class GuestSandbox {
 public:
  using Words = std::vector<std::string>;

  /// `secrets` are the server's own files and folders. No game sees them, even below /usr.
  GuestSandbox(GuestPaths places, const GuestSettings& settings,
               std::vector<std::filesystem::path> secrets, std::string_view keeper);

  /// Call these two first. The keeper is copied, since the service's user may not be able to reach
  /// the original.
  void install_keeper(std::string_view program) const;
  void install_files(const GuestEntry& entry) const;

  struct Run {
    /// The key of the player's folder, which must already be unpacked.
    std::string key;
    std::string player;
    protocol::Size size;
    Words command;
    bool writes_caches = false;
  };

  /// The command's standard output must be connected to a mirror.
  Words for_game(const GuestEntry& entry, const Run& run) const;
  /// The mirror runs outside any sandbox.
  Words for_mirror(const GuestEntry& entry, const std::string& key, std::int64_t reserve_mib) const;
  /// The command converts a ttyrec into screens, in a sandbox with no files. Throws Refusal if no
  /// keeper is installed.
  Words for_converting(const std::string& game, std::string_view ttyrec) const;

  /// Collects the mirrors that outlast their games.
  const std::shared_ptr<Reaper>& reaper() const { return reaper_; }

 private:
  Words bare() const;
  void add_readable(Words& words, const std::string& outside, const std::string& inside) const;
  void add_system(Words& words, const GuestEntry& entry, const Run& run) const;
  void add_folders(Words& words, const GuestEntry& entry, const Run& run) const;
  /// A game gets twice its limit, so that it has space to unpack or rewrite its save.
  std::int64_t mib_in_memory() const { return 2 * settings_.guests_folder_mib; }
  std::filesystem::path file_for(const GuestEntry& entry, const std::string& contents) const;

  GuestPaths places_;
  const GuestSettings& settings_;
  std::vector<std::filesystem::path> secrets_;
  std::filesystem::path keeper_;
  std::shared_ptr<Reaper> reaper_ = std::make_shared<Reaper>();
};

/// The entry's command, after its line of shell if it has one.
GuestSandbox::Words command_of(const GuestEntry& entry, const std::string& player);

}  // namespace gloam::daemon
