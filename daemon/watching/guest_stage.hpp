#pragma once

#include "daemon/watching/screen_follower.hpp"
#include "daemon/watching/stage.hpp"
#include "sql/store/held_games.hpp"

namespace gloam::daemon {

/// A guest game's sitting. It has one screen, of its player's size, which all its watchers share.
class GuestStage : public Stage {
 public:
  /// Its sitting, at this node, changes it.
  GuestStage(const House& house, std::int64_t sitting_id, std::string player, std::string title);
  /// Its sitting is elsewhere.
  GuestStage(const House& house, std::int64_t sitting_id, std::string player,
             ScreenFollower& follower);

  const std::string& player() const override { return player_; }
  Scene scene() const override { return scene_; }
  std::shared_ptr<Stage> with_delay(std::optional<std::chrono::seconds> /*delay*/) override {
    return shared_from_this();
  }

  std::int64_t sitting_id() const { return -game_id(); }
  const std::string& title() const { return title_; }
  const protocol::Screen& screen() const { return screen_; }
  std::int64_t idle_seconds() const;
  bool is_watched_elsewhere() const { return house().crowd_at(id()).count > 0; }
  /// Empty unless it is being played at this node.
  std::optional<sql::GameInPlay> played_here() const;

  /// Throws FormatError.
  void change_screen(std::string_view difference);
  void set_scene(Scene scene);
  void note_move() { moved_at_ = std::chrono::steady_clock::now(); }

 private:
  void hear(const sql::ScreenNews& news);

  std::string player_;
  std::string title_;
  protocol::Screen screen_;
  Scene scene_ = Scene::playing;
  std::chrono::steady_clock::time_point moved_at_ = std::chrono::steady_clock::now();
  std::shared_ptr<void> following_;
};

}  // namespace gloam::daemon
