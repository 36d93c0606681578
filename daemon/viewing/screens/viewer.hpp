#pragma once

#include <memory>
#include <optional>

#include "daemon/limits/overload.hpp"
#include "daemon/play/player_engine.hpp"
#include "daemon/viewing/screens/picture.hpp"

namespace gloam::daemon {

/// Keeps a viewing engine in step with a growing log. Requests gather while it is busy, and only
/// the last of each kind is carried out. `on_frame` is called from the loop, and must not destroy
/// this.
class Viewer : public Picture {
 public:
  /// It follows the end of the log. With a `position` it starts there instead, and its engine
  /// spends memory on seeking fast.
  Viewer(Loop& loop, const Sandbox& sandbox, GameSoFar game, protocol::Size size, std::string panel,
         Task on_frame, std::optional<std::uint32_t> position = {});

  /// From now on the engine takes turns with other viewers and has a lower priority than players.
  /// An essential viewer, such as a live game's first, takes turns only while catching up.
  void share_time(Workers workers, bool is_essential = false);

  /// In an overload, the events are drawn later and without animation.
  void feed(const protocol::Log& committed_events, const Overload& overload = {});
  void resize(protocol::Size size);
  /// "sheet", "pack", or empty for none.
  void show_panel(std::string panel);
  /// Seeks to the game after this many events, and stops following the end. With `animates`, it
  /// shows what the key before that point did, frame by frame.
  void seek(std::uint32_t position, bool animates = false);
  /// Seeks to the first point at which this turn is reached, or else to the end.
  void seek_turn(std::int64_t turn);

  const GameSoFar& game() const { return game_; }
  const std::string& panel() const { return panel_; }
  std::int64_t frame_count() const override { return frame_count_; }
  /// Whether the frame is of the position last asked for, or no other will come.
  bool has_arrived() const override { return has_arrived_ || has_given_up(); }
  bool has_given_up() const { return fault_count_ == most_faults; }
  /// If the engine has failed too often, the screen shows a message that says so.
  const protocol::Screen& screen() const override { return screen_; }
  /// The game's status at the position that is shown.
  const protocol::Fields& status() const override { return status_; }
  /// These two cover the whole log, as far as the engine has been sent it.
  const protocol::Fields& end_status() const { return end_status_; }
  std::span<const protocol::Fields> milestones() const override { return milestones_; }

 private:
  static constexpr int most_faults = 4;

  void restart();
  void go_to(protocol::Fields goal);
  void redraw();
  void stop_animating();
  void ask_next();
  std::optional<Question> next_question();
  void on_reply(protocol::Reply reply);
  void on_fault(const std::string& cause);
  void show_failure_screen();

  Loop& loop_;
  const Sandbox& sandbox_;
  GameSoFar game_;
  protocol::Size size_;
  std::string panel_;
  Task on_frame_;
  std::optional<Workers> workers_;
  bool gives_way_ = false;
  /// The fields of a seek. Empty while it follows the end.
  protocol::Fields goal_;

  std::unique_ptr<AsyncEngine> process_;
  Timer timer_;
  Timer gap_timer_;
  bool is_in_gap_ = false;
  int fault_count_ = 0;
  Animation animation_;
  /// Whether the next move may be animated, and whether the one under way is.
  bool may_animate_ = false;
  bool has_asked_for_frames_ = false;
  LogCursor cursor_;
  /// The events before this one are fed without pictures.
  std::uint32_t history_count_ = 0;
  protocol::RequestKind asked_ = protocol::RequestKind::start;
  bool must_start_ = false;
  bool must_display_ = false;
  bool must_move_ = false;
  bool has_arrived_ = false;
  /// Whether the process has reached its position. A new one first draws elsewhere, and that
  /// picture is held back.
  bool is_placed_ = false;
  std::vector<std::string> differences_;

  std::int64_t frame_count_ = 0;
  protocol::Screen screen_;
  protocol::Fields status_;
  protocol::Fields end_status_;
  std::vector<protocol::Fields> milestones_;
};

}  // namespace gloam::daemon
