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

/// What a player has left.
struct TimeLeft {
  BlitzTime move{};
  BlitzTime bank{};
  std::int64_t pauses = 0;
  /// Of the pause that is going on.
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

/// All that a later sitting knows of the clock.
struct ClockTrail {
  std::optional<ClockNote> last_note;
  /// From that note to the log's last event.
  BlitzTime logged_since{};
  /// The sitting was still going on. If it was not and its note says `playing`, its server died.
  bool is_takeover = false;
};

/// The sums of a blitz game. It reads no clock: each call is told the time, which never goes back.
class BlitzClock {
 public:
  /// The clock of a game that stands at `turn`, taken up at `now`. It is stopped.
  BlitzClock(const BlitzRules& rules, const ClockTrail& trail, std::int64_t turn, BlitzTime now);

  const TimeLeft& left() const { return left_; }
  ClockNote note(ClockNote::Then then) const { return {left_, turn_, now_, then}; }

  /// Charges the player for the time up to `now`, unless it is stopped.
  void advance_to(BlitzTime now);
  /// From now on the time is the server's.
  void stop();
  /// Stops it for an outage that began as long ago as this, and gives that time back.
  void stop_as_of(BlitzTime ago);
  /// From now on it is the player's, and the game stands at `turn`.
  void run(std::int64_t turn);
  void begin_move();

  /// Does nothing during a pause, or if none is left.
  void pause();
  void go_on();

 private:
  void think(BlitzTime time);
  void stay_away(BlitzTime time);

  BlitzRules rules_;
  TimeLeft left_;
  std::int64_t turn_;
  BlitzTime now_;
  std::optional<BlitzTime> stopped_at_;
  /// Since when only thinking has changed what is left, and what was left then.
  std::optional<std::pair<BlitzTime, TimeLeft>> thinking_since_;
  /// How much more of the server's ordinary work this move gets for nothing.
  BlitzTime grace_{};
};

}  // namespace gloam::daemon
