#pragma once

#include <map>

#include "daemon/guests/hosting/keeper_connection.hpp"
#include "daemon/guests/hosting/save_folders.hpp"
#include "daemon/viewing/live/screen_feed.hpp"
#include "daemon/viewing/recordings/recording_chunks.hpp"

namespace gloam::daemon {

/// One run of a guest game. It outlasts its player's connections.
class GuestSitting {
 public:
  struct Terms {
    std::chrono::seconds grace{};
    std::chrono::seconds save_time{};
    bool is_recorded = true;
  };

  struct Ending {
    /// Sentences for the player.
    std::string words;
    bool has_failed = false;
  };

  /// The login that is playing. Its callbacks must not destroy the sitting.
  class Player {
   public:
    virtual ~Player() = default;
    virtual void on_screen() = 0;
    /// This is the last call: the game has exited and is stored, or another login has taken over.
    virtual void on_sitting_left(const Ending& ending) = 0;
  };

  /// `on_exit` is called when the game's processes have gone, and its files are on the disk or are
  /// slow to get there.
  GuestSitting(Loop& loop, std::shared_ptr<FolderLock> folder_lock,
               std::shared_ptr<ScreenFeed> feed, const std::vector<std::string>& words, Terms terms,
               std::function<void(const ChildProcess::End&)> on_exit);

  std::int64_t id() const { return folder_lock_->sitting_id; }
  const std::shared_ptr<ScreenFeed>& feed() const { return feed_; }
  /// Whether the game still accepts keys and logins.
  bool is_running() const { return is_running_; }
  /// Whether the mirror has died, so that saves can no longer reach the disk.
  bool has_lost_mirror() const { return is_running_ && folder_lock_->mirror->has_ended(); }
  /// Why it was hung up on, as a clause. Empty if it was not.
  const std::string& hang_up_cause() const { return hang_up_cause_; }

  void attach(Player& player, protocol::Size size);
  void detach(const Player& player);
  void press(const Input& input);
  MouseTracking mouse_tracking() const { return keeper_connection_.mouse_tracking(); }
  void resize(protocol::Size size) { keeper_connection_.resize(size); }
  void hang_up(const std::string& cause);
  /// From now on a game without its player is hung up on at once.
  void end_grace();

  /// Call this after the game has exited. The lock is held until the result is destroyed.
  std::shared_ptr<FolderLock> release_folder_lock();
  void part(const Ending& ending);

  /// Returns the screen if the database's copy is out of date and an update is due.
  std::optional<sql::ShownScreen> unpublished_screen(bool is_time) const;
  void on_screen_shown(const sql::ShownScreen& screen) { shown_version_ = screen.version; }
  /// Chunks are kept until `on_chunk_stored`. Only a few are kept, so a long outage leaves a gap.
  std::vector<sql::RecordingChunk> unstored_chunks(bool takes_open);
  void on_chunk_stored(const sql::RecordingChunk& chunk);

 private:
  void on_frame(const std::string& difference);
  void set_presence(Presence presence);
  void await_player();
  void await_mirror(const Task& then, std::chrono::steady_clock::time_point deadline);
  void gather_chunks(bool takes_open);

  std::shared_ptr<FolderLock> folder_lock_;
  std::shared_ptr<ScreenFeed> feed_;
  Terms terms_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Player* player_ = nullptr;
  bool is_running_ = true;
  std::string hang_up_cause_;
  Timer grace_timer_;
  Timer mirror_timer_;

  /// It rises with each change of the screen or the presence.
  std::int64_t version_ = 0;
  std::int64_t shown_version_ = 0;
  /// Other nodes must be told at once of versions up to this one.
  std::int64_t urgent_version_ = 0;
  ChunkWriter recorder_;
  std::map<int, sql::RecordingChunk> unstored_;
  KeeperConnection keeper_connection_;
};

}  // namespace gloam::daemon
