#pragma once

#include "daemon/base/loop/loop.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "daemon/play/blitz/blitz_clock.hpp"

namespace gloam::daemon {

inline constexpr protocol::Key blitz_pause_key = protocol::control('g');

/// Runs one sitting's clock in real time, and says what the log and the player must be told of it.
class BlitzTimekeeper {
 public:
  /// `log` must follow the committed log. `on_tick` is called five times a second until `retire`.
  BlitzTimekeeper(Loop& loop, const BlitzRules& rules, const LogSurvey& log, bool is_takeover,
                  Task on_tick);

  /// Call this when the player can see the game at this turn, and can move.
  void run(std::int64_t turn);
  /// `ago` is how long the cause may have gone unnoticed.
  void stop(BlitzTime ago = {});
  /// Stops the clock for the rest of a sitting that is ending through no choice of the player's.
  void stop_for_good();
  void retire() { timer_.cancel(); }

  /// Returns whether the key called a pause or ended one, and so is not for the game.
  bool takes_key(protocol::Key key);

  /// Returns what must be committed now: a time-out, or a note that a takeover would need.
  protocol::Log take_due_events();
  /// Returns the events to commit in front of keys, so that a move is never stored without its
  /// cost.
  protocol::Log events_before_keys() const;
  /// Returns the events to commit with the sitting's detach.
  protocol::Log take_parting_events();

  /// Returns the text for the engine's `clock` field.
  std::string words(bool is_outage) const;

 private:
  BlitzTime now() const;
  void catch_up();
  void tick();
  ClockHistory trail(bool is_takeover) const;
  protocol::Event note(ClockNote::Then then) const;

  BlitzRules rules_;
  const LogSurvey& log_;
  Task on_tick_;
  Timer timer_;
  /// The Unix epoch on the steady clock, so that a change of system time costs a player nothing.
  std::chrono::steady_clock::time_point epoch_;
  BlitzTime opened_at_;
  BlitzTime last_seen_;
  ClockHistory found_;
  /// Empty until the engine has said which turn it is.
  std::optional<BlitzClock> clock_;
  std::int64_t turn_ = 0;
  bool has_noted_ = false;
  /// The earliest time for another note. Writing a note takes time, which on a slow database would
  /// call for another, without end. Empty while one is being written.
  std::optional<BlitzTime> next_review_;
  bool is_stopped_for_good_ = false;
};

}  // namespace gloam::daemon
