#pragma once

#include <optional>
#include <set>

#include "daemon/engines/host/engine.hpp"
#include "daemon/engines/host/engine_process.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::daemon {

/// What must be known about a whole log before any of it is sent to an engine.
struct LogSurvey {
  /// Takes in more of the log. Throws FormatError.
  void extend(std::string_view encoded_events);
  bool is_void(std::uint32_t index, protocol::EventKind kind) const;

  std::uint32_t event_count = 0;
  std::set<std::uint64_t> voided;
  /// The first event of each voided sitting, and the event that voids it.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> voided_runs;
  bool has_moves_since_detach = false;
  /// The data of the last clock event, and the delays of the events after it.
  std::string clock;
  std::int64_t centiseconds_since_clock = 0;
};

/// A guest game's state between two sittings, which spares a resume the events before it.
struct ResumePoint {
  std::uint32_t event_count = 0;
  std::string state;
};

/// A game's rules, seed and committed log.
struct GameSoFar {
  Engine engine;
  protocol::Setup setup;
  std::string encoded_log;
  /// The player has seen the results of at least this many events.
  std::uint32_t shown_events = 0;
  /// A long log takes time to survey, so the server does that on a worker.
  std::optional<LogSurvey> survey;
  /// Whether the game's dungeon is one that a tournament keeps secret.
  bool is_withheld = false;
  /// A message that the player sees as the sitting begins.
  std::string greeting;
  /// These are committed as the sitting begins: a guest game's options and bones, or the going of a
  /// party's lost seats.
  protocol::Log opening_events;
  std::shared_ptr<const ResumePoint> resume_point;
  /// The name of its account, if that may have changed since the game began.
  std::string owner;
  /// A party's present names, in the order of their seats. Empty for a lone player.
  std::vector<std::string> members;
  /// The seat whose player it is held for.
  int seat = 0;

  bool is_party() const { return !members.empty(); }
  /// Returns the name of the player in that seat.
  const std::string& sitter() const { return is_party() ? members.at(seat) : player(); }

  const std::string& player() const { return owner.empty() ? setup.player : owner; }
};

/// Tracks how much of a log an engine has been sent. The log goes a piece at a time, so that a long
/// one never holds up the loop.
class LogCursor {
 public:
  /// With a resume point, the first questions are that point's state, whatever kind is asked for.
  explicit LogCursor(std::shared_ptr<const ResumePoint> resume_point = nullptr)
      : resume_point_(std::move(resume_point)) {}

  std::uint32_t events() const { return events_; }
  /// The events from here to `end`, with their voids applied. The game must have been surveyed.
  Question advance(const GameSoFar& game, protocol::RequestKind kind, std::uint32_t end);

 private:
  Question next_of_state(const GameSoFar& game);

  std::shared_ptr<const ResumePoint> resume_point_;
  std::size_t state_bytes_sent_ = 0;
  std::size_t bytes_ = 0;
  std::uint32_t events_ = 0;
};

}  // namespace gloam::daemon
