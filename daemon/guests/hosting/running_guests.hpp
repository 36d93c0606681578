#pragma once

#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/guests/hosting/guest_sitting.hpp"
#include "daemon/viewing/live/live_feeds.hpp"

namespace gloam::daemon {

/// The guest games that run at this node.
class RunningGuests {
 public:
  using Opened = std::function<void(const std::shared_ptr<GuestSitting>&)>;

  RunningGuests(const Workers& workers, const GuestCatalogue& catalogue, LiveFeeds& feeds,
                std::int64_t node_id, const Limiter& limiter);

  const GuestCatalogue& catalogue() const { return catalogue_; }

  /// Calls `opened` with the player's running game, or starts one. It passes null while their last
  /// sitting is still saving at any node, and the caller should then ask again soon.
  void open(const Workers& workers, const sql::Account& player, const GuestEntry& entry,
            protocol::Size size, Opened opened, const OnFailure& failed);

  bool is_running(const sql::Account& player, const GuestEntry& entry) const;
  /// The count includes sittings that are being started or stored.
  std::int64_t count() const { return std::ssize(sittings_) + opening_count_; }

  void hang_up(std::int64_t sitting_id, const std::string& cause);
  /// Starts no more games, and keeps none for a player who has gone.
  void close();
  void hang_up_all(const std::string& cause);

 private:
  std::shared_ptr<GuestSitting> start(const sql::Account& player, const GuestEntry& entry,
                                      std::shared_ptr<FolderLock> folder_lock,
                                      const GuestSandbox::Words& words);
  void on_exit(const std::string& key, const GuestEntry& entry, const ChildProcess::End& end);
  void report();
  void inspect();
  std::int64_t recording_quota() const { return catalogue_.settings().guests_recording_mib << 20; }

  Loop& loop_;
  const GuestCatalogue& catalogue_;
  LiveFeeds& feeds_;
  std::int64_t node_id_;
  const Limiter& limiter_;

  struct Running {
    std::int64_t account_id = 0;
    std::shared_ptr<GuestSitting> sitting;
    const GuestEntry* entry = nullptr;
  };
  /// The key is that of the player's folder.
  std::map<std::string, Running> sittings_;
  std::int64_t opening_count_ = 0;
  bool is_closed_ = false;
  std::int64_t report_count_ = 0;

  Workers workers_;
  Poll report_poll_;
  Poll inspection_poll_;
};

}  // namespace gloam::daemon
