#include "daemon/engines/host/animation.hpp"

#include <algorithm>
#include <utility>

namespace gloam::daemon {

void Animation::begin(std::uint32_t frames) {
  cancel();
  frames_ = frames;
  on_drawn();
}

void Animation::on_drawn() {
  constexpr std::chrono::milliseconds frame_time{30};
  if (frame() && !std::exchange(is_waiting_, true)) {
    timer_.start(frame_time, [this] {
      is_waiting_ = false;
      ++ticks_;
      on_tick_();
    });
  }
}

void Animation::cancel() {
  timer_.cancel();
  is_waiting_ = false;
  frames_ = ticks_ = 0;
}

std::optional<std::uint32_t> Animation::frame() const {
  const std::uint32_t shown = std::min(frames_, most_frames);
  if (ticks_ >= shown) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(std::uint64_t{ticks_} * frames_ / shown);
}

}  // namespace gloam::daemon
