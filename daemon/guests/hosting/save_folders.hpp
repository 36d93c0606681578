#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/reloadable.hpp"
#include "daemon/guests/entries/guest_settings.hpp"
#include "daemon/guests/folders/guest_paths.hpp"
#include "daemon/guests/sandbox/mirror_process.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/guests/guest_results.hpp"
#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::daemon {

/// One sitting's hold on a player's folder.
struct FolderLock {
  std::string key;
  std::int64_t sitting_id = 0;
  /// The mirror inherits it, so it outlasts a daemon that dies while the game is saving.
  Descriptor lock;
  std::unique_ptr<MirrorProcess> mirror;
};

struct StoreOutcome {
  std::vector<sql::GuestResult> results;
  /// Why the folder was not stored, as a clause. Empty if it was.
  std::string trouble;
  /// Why what was stored may lack the sitting's last changes.
  std::string mirror_failure;
};

/// Moves players' folders between the database and the disk. Call it from any worker thread.
class SaveFolders {
 public:
  SaveFolders(GuestPaths places, const Reloadable<GuestSettings>& settings);

  /// Brings the shared files from the database, if this node has none.
  void unpack_shared_files(sql::Connection& database, const GuestEntry& entry) const;

  /// Stores this node's shared files and bones in the database.
  void copy_shared_files(sql::Connection& database, const GuestEntry& entry) const;

  /// Returns null while the player's last sitting is still saving at any node. Throws Refusal if
  /// the disk is too full to be sure of a save.
  std::shared_ptr<FolderLock> unpack_for_sitting(sql::Connection& database, const GuestEntry& entry,
                                                 const sql::Account& player,
                                                 std::int64_t node_id) const;
  /// Call this after the game has exited. If it throws, `sweep` tries again.
  StoreOutcome store(sql::Connection& database, const std::string& key) const;
  /// Stores the unlocked folders that a crash or an outage left behind.
  void sweep(sql::Connection& database) const;
  /// Ends the sittings that the database began for this node but whose reply was lost. They would
  /// keep their players out of every other node.
  void end_forgotten_sittings(sql::Connection& database, std::int64_t node_id) const;

  bool is_overfull(const std::string& key) const;
  /// If this is true, games should save now, while there is still space.
  bool is_disk_nearly_full() const { return !has_spare_folders(4); }
  /// Replaces each shared file that has passed the size limit with the database's copy.
  void restore_overfull_files(sql::Connection& database, const GuestEntry& entry) const;

 private:
  /// Whether `count` folders of the largest size fit on the disk, beyond the reserve.
  bool has_spare_folders(std::int64_t count) const;
  void require_room_to_store(const std::filesystem::path& folder) const;
  /// Whether logins have waited long enough for the silent node that has this sitting.
  bool has_waited_for_node(std::int64_t sitting_id) const;
  Descriptor try_lock(const std::string& key) const;
  void write_players_folder(sql::Connection& database, const GuestEntry& entry,
                            const sql::Account& player, const sql::SittingClaim& claim) const;

  void set_folder_aside(const std::string& key, const std::string& player,
                        const std::string& cause) const;

  GuestPaths places_;
  const Reloadable<GuestSettings>& settings_;
  std::size_t most_bytes_;

  struct Wait {
    std::chrono::steady_clock::time_point first;
    std::chrono::steady_clock::time_point last;
  };
  mutable std::mutex storing_mutex_;
  mutable std::mutex waits_mutex_;
  mutable std::map<std::int64_t, Wait> waits_;
};

}  // namespace gloam::daemon
