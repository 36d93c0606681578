#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "daemon/base/loop/loop.hpp"
#include "game/protocol/log/event.hpp"
#include "game/protocol/terminal/key.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

inline constexpr protocol::Key halt_key = protocol::control('g');

/// Times one seat's waits in a party's game. The engine says when a time-out runs, and for how
/// long.
class PartyClock {
 public:
  /// `on_tick` is called each second while a time-out runs.
  PartyClock(Loop& loop, Task on_tick) : timer_(loop), on_tick_(std::move(on_tick)) {}

  void follow(const protocol::Fields& status);
  /// Gives the whole time again. Call this while nobody can move.
  void start_again() { started_at_ = Clock::now(); }

  /// Returns a time-out, once for each wait, if this seat has been kept waiting for too long.
  std::optional<protocol::Event> take_time_out();
  /// Returns the text for the engine's `clock` field.
  std::string words() const;

 private:
  using Clock = std::chrono::steady_clock;

  Clock::duration left() const { return started_at_ + allowed_ - Clock::now(); }
  void tick();

  Timer timer_;
  Task on_tick_;
  protocol::Fields status_;
  std::chrono::seconds allowed_{};
  Clock::time_point started_at_;
};

}  // namespace gloam::daemon
