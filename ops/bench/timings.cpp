#include "ops/bench/timings.hpp"

#include <algorithm>
#include <stdexcept>

namespace gloam::ops {

void Timings::add_since(Clock::time_point start) {
  milliseconds_.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
}

double Timings::percentile(std::size_t percent) {
  if (milliseconds_.empty()) {
    throw std::runtime_error("the server answered nothing that could be timed");
  }
  std::ranges::sort(milliseconds_);
  return milliseconds_[std::min(count() * percent / 100, count() - 1)];
}

std::size_t time_key(SshPlayer& player, protocol::Key key, Timings& timings,
                     std::chrono::milliseconds pause) {
  const auto start = Timings::Clock::now();
  player.press(key);
  const std::size_t bytes = player.await_output(std::chrono::milliseconds(200));
  if (bytes > 0) {
    timings.add_since(start);
  }
  return bytes + player.await_quiet(pause);
}

}  // namespace gloam::ops
