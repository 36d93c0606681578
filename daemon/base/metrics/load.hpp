#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace gloam::daemon {

/// How much is asked of one of the scheduler's queues, or of one kind of the gate's places.
struct Load {
  /// What has had to refuse somebody counts as saturated for this long.
  static constexpr std::chrono::seconds refusal_memory{5};

  std::string name;
  bool is_saturated = false;
  /// Who has the most of it. Either may be empty.
  std::string address;
  std::string player;

  /// The rest is for queues alone.
  bool is_queue = false;
  std::int64_t waiting = 0;
  std::int64_t running = 0;
  std::chrono::milliseconds longest_wait{0};
  /// Jobs that were dropped because their client had gone, since the start.
  std::int64_t abandoned = 0;
};

}  // namespace gloam::daemon
