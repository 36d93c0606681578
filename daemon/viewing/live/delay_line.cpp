#include "daemon/viewing/live/delay_line.hpp"

#include <utility>

#include "game/protocol/log/event.hpp"

namespace gloam::daemon {

std::string DelayLine::take_older_than(std::chrono::seconds delay, Clock::time_point now) {
  using protocol::EventKind;
  using Centiseconds = std::chrono::duration<std::int64_t, std::centi>;
  const std::int64_t latest_cs =
      std::chrono::floor<Centiseconds>(now.time_since_epoch() - delay).count();
  std::size_t taken_bytes = 0;
  for (protocol::Reader in(held_); !in.empty(); taken_bytes = held_.size() - in.remaining()) {
    const protocol::Event event = protocol::read_event({in, in, in, in});
    std::optional<std::uint64_t> time_cs;
    if (event.kind == EventKind::attach) {
      time_cs = (event.value + 1) * 100;  // It was rounded down, and no key may come early.
    } else if (time_cs_) {
      time_cs = *time_cs_ + event.delay_cs;
    }
    // A key whose time nobody knows is never old enough.
    const bool is_young =
        time_cs ? std::cmp_greater(*time_cs, latest_cs) : event.kind == EventKind::key;
    if (is_young && delay.count() > 0) {
      break;
    }
    time_cs_ = time_cs;
    if (event.kind == EventKind::attach || event.kind == EventKind::detach) {
      has_detached_ = event.kind == EventKind::detach;
    }
  }
  std::string taken = held_.substr(0, taken_bytes);
  held_.erase(0, taken_bytes);
  return taken;
}

}  // namespace gloam::daemon
