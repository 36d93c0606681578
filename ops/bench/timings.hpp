#pragma once

#include <chrono>
#include <vector>

#include "ops/bench/ssh_player.hpp"

namespace gloam::ops {

class Timings {
 public:
  using Clock = std::chrono::steady_clock;

  void add_since(Clock::time_point start);
  std::size_t count() const { return milliseconds_.size(); }
  /// In milliseconds. 100 gives the worst. Throws if nothing was timed.
  double percentile(std::size_t percent);

 private:
  std::vector<double> milliseconds_;
};

/// Times a key to the first byte of its answer, waits for a quiet `pause`, and returns the
/// answer's size. A key that changes nothing on the screen is not timed.
std::size_t time_key(SshPlayer& player, protocol::Key key, Timings& timings,
                     std::chrono::milliseconds pause);

}  // namespace gloam::ops
