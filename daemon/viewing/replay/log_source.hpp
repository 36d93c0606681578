#pragma once

#include "daemon/viewing/replay/replay_source.hpp"
#include "daemon/viewing/screens/timeline.hpp"
#include "daemon/viewing/screens/viewer.hpp"

namespace gloam::daemon {

/// A game with the timeline of its log, which takes time to make for a long one.
struct TimedGame {
  /// Throws FormatError.
  explicit TimedGame(GameSoFar its_game) : game(std::move(its_game)), timeline(game.encoded_log) {}

  GameSoFar game;
  Timeline timeline;
};

/// Replays a log of keys on a viewing engine. A step is a key.
class LogSource : public ReplaySource {
 public:
  LogSource(Loop& loop, const Sandbox& sandbox, TimedGame game, protocol::Size size, int step = 0);

  int length() const override { return timeline_.length(); }
  void seek(int step, bool animates) override;
  int step() const override { return timeline_.steps_within(position_); }
  int shown_step() const override { return timeline_.steps_within(shown_position_); }
  bool has_frame() const override { return viewer_.has_frame(); }
  bool knows_place() const override { return has_frame() && !is_finding_turn_; }
  bool has_arrived() const override { return viewer_.has_arrived(); }
  const protocol::Screen& screen() const override { return viewer_.screen(); }
  std::optional<std::chrono::microseconds> pause_before(int step) const override;
  std::string failure() const override;
  LogSource* log() override { return this; }
  const LogSource* log() const override { return this; }

  /// Adds what a live game has committed since.
  void feed(const protocol::Log& committed_events);
  bool can_seek_turn() const { return viewer_.game().engine.has_feature("seek_turn"); }
  void seek_turn(std::int64_t turn);

  Viewer& viewer() { return viewer_; }
  const Viewer& viewer() const { return viewer_; }
  const Timeline& timeline() const { return timeline_; }
  /// The number of events that lead to what is shown.
  std::uint32_t shown_position() const { return shown_position_; }
  /// The step that reached this milestone.
  int step_of(const protocol::Fields& milestone) const {
    return timeline_.steps_through(milestone.number("event"));
  }

 private:
  void on_viewer_frame();

  Timeline timeline_;
  std::uint32_t position_;
  std::uint32_t shown_position_;
  Viewer viewer_;
  bool is_finding_turn_ = false;
};

}  // namespace gloam::daemon
