#pragma once

#include "daemon/viewing/live/live_feed.hpp"
#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::daemon {

/// A sitting of a guest game. It has one screen, of its player's size, which all its watchers
/// share. At its own node the sitting changes it, and elsewhere news from the database does.
class ScreenFeed : public LiveFeed, public Picture {
 public:
  ScreenFeed(const FeedContext& context, sql::LiveId id, std::string player,
             const std::string& title);

  const std::string& player() const override { return player_; }
  Presence presence() const override { return presence_; }
  std::optional<sql::GameInPlay> played_here() const override;
  std::shared_ptr<const Picture> picture_for(FeedListener& /*listener*/, const Workers& /*workers*/,
                                             const ViewRequest& /*request*/) override {
    return {shared_from_this(), this};
  }

  std::int64_t frame_count() const override { return frame_count_; }
  bool has_arrived() const override { return true; }
  const protocol::Screen& screen() const override { return screen_; }
  const protocol::Fields& status() const override { return status_; }
  std::span<const protocol::Fields> milestones() const override { return {}; }

  std::string title() const { return status_.text("place"); }
  std::int64_t idle_seconds() const;
  bool is_watched_elsewhere() const { return context().crowd_at(id()).count > 0; }

  /// Throws FormatError.
  void change_screen(std::string_view difference);
  void set_presence(Presence presence);
  void note_move() { moved_at_ = std::chrono::steady_clock::now(); }

  /// What to ask the database for. Empty while the feed needs no news.
  std::optional<sql::ShownScreen> place() const;
  /// Throws FormatError.
  void hear(const sql::ScreenNews& news);

 private:
  std::string player_;
  protocol::Fields status_;
  protocol::Screen screen_;
  std::int64_t frame_count_ = 1;
  Presence presence_ = Presence::playing;
  std::chrono::steady_clock::time_point moved_at_ = std::chrono::steady_clock::now();
  /// The version of the stored screen that is shown. Empty if the sitting is at this node.
  std::optional<std::int64_t> followed_version_;
};

}  // namespace gloam::daemon
