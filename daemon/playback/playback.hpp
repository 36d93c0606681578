#pragma once

#include <deque>
#include <string>

#include "daemon/playback/transport.hpp"

namespace gloam::daemon {

/// A replay with a clock and its own keys, apart from any lobby or terminal. `on_change` comes from
/// the loop, and must not destroy this. Draw after it, and after each key or resize.
class Playback {
 public:
  struct Options {
    /// Rewinding a game that is being watched: it starts paused near the end, and reaching the end
    /// means leaving.
    bool is_live = false;
    bool may_take_over = false;
  };
  enum class Wish { stay, leave, take_over };

  /// Throws FormatError if the log cannot be decoded. A server has a worker make the timeline.
  Playback(Loop& loop, const Sandbox& sandbox, GameSoFar game, protocol::Size size, Options options,
           Task on_change, std::optional<Timeline> timeline = {});

  void feed(const protocol::Log& committed_events) { transport_.feed(committed_events); }
  void share_time(Workers workers) { transport_.viewer().share_time(std::move(workers)); }
  void resize(protocol::Size size);
  void on_key(protocol::Key key);
  /// Ask after each key and each change.
  Wish take_wish();
  /// Shown in the bar until the next key: why a take-over was refused, for one.
  void say(std::string message) { message_ = std::move(message); }

  /// Not paused, and not at the end.
  bool is_playing() const { return transport_.is_playing(); }
  /// The screen has the size last given.
  void draw(protocol::Screen& screen) const;
  /// Events applied at what is shown.
  std::uint32_t position() const { return transport_.shown_position(); }
  const GameSoFar& game() const { return transport_.viewer().game(); }

 private:
  enum class Dialogue { none, help, milestones, going, taking_over };

  static protocol::Size picture_size(protocol::Size size);
  bool offers_take_over() const { return options_.may_take_over && !options_.is_live; }
  void take_waiting_keys();
  void press(protocol::Key key);
  bool press_to_move(protocol::Key key);
  void press_to_look(protocol::Key key);
  void press_in_list(protocol::Key key);
  void press_in_prompt(protocol::Key key);
  void stop_at(int step);
  int step_of(const protocol::Fields& milestone) const;
  void go_to_milestone(bool is_forward, bool is_depth);
  void go_to_typed();
  void open_list();
  void offer_take_over();

  Options options_;
  Task on_change_;
  Transport transport_;
  /// Those typed ahead of an answer that they depend on.
  std::deque<protocol::Key> waiting_keys_;
  Wish wish_ = Wish::stay;
  Dialogue dialogue_ = Dialogue::none;
  int choice_ = 0;
  std::string typed_;
  std::string message_;
  bool shows_bar_ = true;
};

}  // namespace gloam::daemon
