#include "game/protocol/replay/play_time.hpp"

namespace gloam::protocol {

// Keys that were typed ahead can follow the last one that the game took.
std::int64_t seconds_played(const Log& log, std::int64_t keys_taken) {
  std::int64_t clock_cs = 0;
  std::int64_t end_cs = 0;
  for (const Event& event : log) {
    clock_cs += event.delay_cs;
    if (event.kind == EventKind::forced_end) {
      return clock_cs / 100;
    }
    if (event.kind == EventKind::key) {
      if (--keys_taken < 0) {
        break;
      }
      end_cs = clock_cs;
    } else if (event.kind == EventKind::time_out) {
      end_cs = clock_cs;
    }
  }
  return end_cs / 100;
}

}  // namespace gloam::protocol
