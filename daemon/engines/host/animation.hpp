#pragma once

#include <cstdint>
#include <optional>

#include "daemon/base/loop/loop.hpp"

namespace gloam::daemon {

/// Paces the frames that follow a key. Their number is bounded, whatever the engine says.
class Animation {
 public:
  static constexpr std::uint32_t most_frames = 12;

  /// `on_tick` should have `frame` drawn, and call `on_drawn` afterwards.
  Animation(Loop& loop, Task on_tick) : on_tick_(std::move(on_tick)), timer_(loop) {}

  /// Call this once the first frame has been drawn. Beyond `most_frames`, some are skipped.
  void begin(std::uint32_t frames);
  /// The next tick waits for this, so ticks cannot pile up behind a slow engine.
  void on_drawn();
  void cancel();

  /// Returns the frame to draw, or nothing once the final screen is due.
  std::optional<std::uint32_t> frame() const;

 private:
  Task on_tick_;
  Timer timer_;
  bool is_waiting_ = false;
  std::uint32_t frames_ = 0;
  std::uint32_t ticks_ = 0;
};

}  // namespace gloam::daemon
