#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace gloam::daemon {

/// The demand on one of the scheduler's queues, or on one kind of the limiter's places.
struct Load {
  /// A resource that has refused somebody counts as saturated for this long.
  static constexpr std::chrono::seconds refusal_memory{5};

  std::string name;
  bool is_saturated = false;
  /// The address and the player that use the most of the resource. Either may be empty.
  std::string address;
  std::string player;

  /// The remaining fields apply only to queues.
  bool is_queue = false;
  std::int64_t waiting = 0;
  std::int64_t running = 0;
  std::chrono::milliseconds longest_wait{0};
  /// Jobs that were dropped because their client had gone, since the start.
  std::int64_t abandoned = 0;
};

}  // namespace gloam::daemon
