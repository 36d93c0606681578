#pragma once

#include "daemon/base/loop/loop.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "daemon/play/blitz/blitz_clock.hpp"

namespace gloam::daemon {

inline constexpr protocol::Key blitz_pause_key = protocol::control('g');

/// Runs one sitting's clock in real time, and says what the log and the player must be told of it.
class BlitzTimekeeper {
 public:
  /// `log` follows the committed log. `on_tick` is called often, until `retire`.
  BlitzTimekeeper(Loop& loop, const BlitzRules& rules, const LogSurvey& log, bool is_takeover,
                  Task on_tick);

  /// The player can see the game at this turn, and move.
  void run(std::int64_t turn);
  /// `ago` is how long the cause may have gone unnoticed.
  void stop(BlitzTime ago = {});
  /// The sitting is ending through no choice of the player's. The clock stands for the rest of it.
  void excuse();
  void retire() { timer_.cancel(); }

  /// Returns whether the key called a pause or ended one, and so is not for the game.
  bool takes_key(protocol::Key key);

  /// What must be committed now: a time-out, or a note without which a takeover would go wrong.
  protocol::Log take_due_events();
  /// What goes before keys in their commit, so that a move is never stored without its cost.
  protocol::Log events_before_keys() const;
  /// What goes with the sitting's detach.
  protocol::Log take_parting_events();

  /// For the engine's `clock` field.
  std::string words(bool is_outage) const;

 private:
  BlitzTime now() const;
  void catch_up();
  void tick();
  ClockTrail trail(bool is_takeover) const;
  protocol::Event note(ClockNote::Then then) const;

  BlitzRules rules_;
  const LogSurvey& log_;
  Task on_tick_;
  Timer timer_;
  /// The epoch by the steady clock, so that setting the system's costs a player nothing.
  std::chrono::steady_clock::time_point epoch_;
  BlitzTime opened_at_;
  BlitzTime last_seen_;
  ClockTrail found_;
  /// Empty until the engine has said which turn it is.
  std::optional<BlitzClock> clock_;
  std::int64_t turn_ = 0;
  bool has_noted_ = false;
  /// A note takes time, which on a slow database would call for another, and so on for ever.
  /// Empty while one is being written.
  std::optional<BlitzTime> next_review_;
  bool is_excused_ = false;
};

}  // namespace gloam::daemon
