#pragma once

#include <cstdint>

#include "daemon/guests/entries/entry.hpp"

namespace gloam::daemon {

/// Each is the setting `guests.NAME`. docs/reference/settings.md describes them.
struct GuestSettings {
  /// A sitting begins only if the disk has room for this many folders, beyond the reserve.
  static constexpr std::int64_t folders_to_spare = 8;
  std::int64_t least_free_mib_for_a_sitting() const {
    return guests_reserve_mib + folders_to_spare * guests_folder_mib;
  }
  bool guests_installed = false;
  std::string guests_folder;
  std::string guests_bubblewrap = "/usr/bin/bwrap";
  std::int64_t guests_grace_seconds = 300;
  std::int64_t guests_save_seconds = 20;
  std::int64_t guests_running = 500;
  std::int64_t guests_memory_mib = 512;
  std::int64_t guests_folder_mib = 64;
  std::int64_t guests_reserve_mib = 512;
  std::int64_t guests_recording_mib = 256;
  /// The entries from `guests.games` and `guests.installed`.
  GuestEntries guest_entries;
};

}  // namespace gloam::daemon
