#pragma once

#include "daemon/watching/log_stage.hpp"
#include "sql/store/held_games.hpp"
#include "sql/store/watching.hpp"

namespace gloam::daemon {

/// A game as it is now. While its player is at this node it reads their game's log in memory.
/// Otherwise it is given what is committed to the database, so it follows them from node to node.
class LiveStage : public LogStage {
 public:
  /// It needs `present` or `follow` before anything else. `on_adrift` is called when it begins to
  /// need news.
  LiveStage(const House& house, std::int64_t game_id, Task on_adrift)
      : LogStage(house, {game_id, false}), on_adrift_(std::move(on_adrift)) {}

  /// The player has come to this node, or come back.
  void present(std::shared_ptr<LiveGame> game);
  /// The game must have been surveyed.
  void follow(GameSoFar game, Scene scene);

  /// Empty unless the game is being played at this node.
  std::optional<sql::GameInPlay> played_here() const;

  /// Empty while it needs no news.
  std::optional<sql::LogPlace> place() const;
  /// Ignored unless the stage is still at `asked`.
  void hear(const sql::LogPlace& asked, const sql::LogNews& news);

  const GameSoFar& so_far() const override { return game_ ? game_->so_far() : followed_; }
  Scene scene() const override;
  std::shared_ptr<Stage> with_delay(std::optional<std::chrono::seconds> delay) override;
  /// Null if nobody here watches late.
  std::shared_ptr<Stage> late_stage() const { return late_stage_.lock(); }

 private:
  void on_game_changed();

  Task on_adrift_;
  std::shared_ptr<LiveGame> game_;
  /// These two count while there is no `game_`.
  GameSoFar followed_;
  Scene followed_scene_ = Scene::left;
  std::size_t shown_bytes_ = 0;
  std::weak_ptr<Stage> late_stage_;
  Lifetime game_lifetime_;
};

Stage::Scene scene_in(const sql::LogNews& news);

}  // namespace gloam::daemon
