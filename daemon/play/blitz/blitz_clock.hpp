#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "daemon/tournaments/rules/blitz_rules.hpp"

namespace gloam::daemon {

/// Moments are counted from the Unix epoch, so that another node can go on from them.
using BlitzTime = std::chrono::milliseconds;

/// The time and pauses that a player has left.
struct TimeLeft {
  BlitzTime move{};
  BlitzTime bank{};
  std::int64_t pauses = 0;
  /// The time left in the current pause.
  BlitzTime pause{};

  bool is_paused() const { return pause.count() > 0; }
  bool has_run_out() const { return (move + bank + pause).count() == 0; }
  bool operator==(const TimeLeft&) const = default;
};

/// What a `clock` event holds.
struct ClockNote {
  enum class Then { playing, away, stopped };

  /// Empty if the data is not a note.
  static std::optional<ClockNote> decode(std::string_view data);
  std::string encode() const;

  TimeLeft left;
  /// The turn that the move's time is for.
  std::int64_t turn = 0;
  BlitzTime at{};
  Then then = Then::playing;
  bool operator==(const ClockNote&) const = default;
};

/// What a later sitting can learn about the clock from the log.
struct ClockHistory {
  std::optional<ClockNote> last_note;
  /// The time from that note to the log's last event.
  BlitzTime logged_since{};
  /// Whether the last sitting was still live. If it was not and its note says `playing`, its server
  /// died.
  bool is_takeover = false;
};

/// The arithmetic of a blitz clock. It reads no real clock: callers pass the time, which must never
/// go back.
class BlitzClock {
 public:
  /// Makes a stopped clock for a game that is at `turn` and is resumed at `now`.
  BlitzClock(const BlitzRules& rules, const ClockHistory& trail, std::int64_t turn, BlitzTime now);

  const TimeLeft& left() const { return left_; }
  ClockNote note(ClockNote::Then then) const { return {left_, turn_, now_, then}; }

  /// Charges the player for the time up to `now`, unless the clock is stopped.
  void advance_to(BlitzTime now);
  /// The player is not charged from now on.
  void stop();
  /// Stops the clock for an outage that began `ago`, and refunds that time.
  void stop_as_of(BlitzTime ago);
  /// The player is charged from now on, and the game is at `turn`.
  void run(std::int64_t turn);
  void begin_move();

  /// Does nothing during a pause, or if none is left.
  void pause();
  void go_on();

 private:
  void charge_thinking(BlitzTime time);
  void charge_absence(BlitzTime time);

  BlitzRules rules_;
  TimeLeft left_;
  std::int64_t turn_;
  BlitzTime now_;
  std::optional<BlitzTime> stopped_at_;
  /// When the current unbroken period of thinking began, and what was left then.
  std::optional<std::pair<BlitzTime, TimeLeft>> thinking_since_;
  /// How much more of the server's ordinary delay is free during this move.
  BlitzTime grace_{};
};

}  // namespace gloam::daemon
