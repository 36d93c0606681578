#pragma once

#include <deque>
#include <string>

#include "daemon/viewing/replay/replay_cursor.hpp"
#include "daemon/viewing/screens/viewport.hpp"
#include "game/protocol/terminal/key.hpp"

namespace gloam::daemon {

/// A replay in a terminal: its keys, its bar and its dialogues. The lobby and `gloam replay` both
/// use it. Draw after `on_change`, and after each key or resize.
class ReplayPlayer {
 public:
  struct Options {
    /// Whether this rewinds a live game. Reaching the end then leaves the replay.
    bool is_live = false;
    bool starts_paused = false;
    bool may_take_over = false;
  };

  enum class Action { stay, leave, take_over };

  /// The size at which a log should be drawn on a terminal of this size.
  static protocol::Size picture_size(protocol::Size size);

  /// `on_change` comes from the loop, and must not destroy the player.
  ReplayPlayer(Loop& loop, std::unique_ptr<ReplaySource> source, Options options, Task on_change);

  /// Adds a live game's new events.
  void feed(const protocol::Log& committed_events) { cursor_.feed(committed_events); }
  void resize(protocol::Size size);
  void on_key(protocol::Key key);
  /// Returns what the user has asked the owner of this object to do. Call it after each key and
  /// change.
  Action take_action();
  /// Shows a message in the bar until the next key, such as why a take-over was refused.
  void say(std::string message) { message_ = std::move(message); }

  bool is_playing() const { return cursor_.is_playing(); }
  /// The screen must have the size that was last given.
  void draw(protocol::Screen& screen);
  /// The number of a log's events that lead to what is shown.
  std::uint32_t position() const { return cursor_.source().log()->shown_position(); }

 private:
  enum class Dialogue { none, help, milestones, going, taking_over };

  bool offers_take_over() const;
  void take_waiting_keys();
  void press(protocol::Key key);
  // These three return whether they handled the key.
  bool press_to_move(protocol::Key key);
  bool press_for_log(protocol::Key key, LogSource& log);
  bool press_for_recording(protocol::Key key);
  void press_for_display(protocol::Key key);
  void press_in_list(protocol::Key key, const LogSource& log);
  void press_in_prompt(protocol::Key key, const LogSource& log);
  void go_to_milestone(const LogSource& log, bool is_forward, bool is_depth);
  void go_to_typed(const LogSource& log);
  void open_list(const LogSource& log);
  void offer_take_over(const LogSource& log);

  Options options_;
  Task on_change_;
  ReplayCursor cursor_;
  Viewport viewport_;

  /// Keys that were typed ahead of a frame that they depend on.
  std::deque<protocol::Key> waiting_keys_;
  Action action_ = Action::stay;
  Dialogue dialogue_ = Dialogue::none;
  /// The chosen milestone, or the first line of the help that is shown.
  int choice_ = 0;
  int hidden_help_lines_ = 0;
  std::string typed_;
  std::string message_;
  bool shows_bar_ = true;
};

}  // namespace gloam::daemon
