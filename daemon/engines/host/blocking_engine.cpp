#include "daemon/engines/host/blocking_engine.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>

namespace gloam::daemon {

// A busy machine is not the engine's fault, so its time is up only once it has had the processor
// for that long.
protocol::Reply BlockingEngine::ask(const Question& question) {
  using Clock = std::chrono::steady_clock;
  const std::chrono::milliseconds allowed = process_.ask(question);
  const std::chrono::nanoseconds used_before = process_.processor_time();
  std::chrono::nanoseconds used{};
  auto deadline = Clock::now() + allowed;
  bool is_sent = false;
  while (true) {
    is_sent = is_sent || process_.send_more();
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    // This is checked before the poll, or the engine might have gone to sleep after answering.
    const bool is_asleep = left.count() <= 0 && process_.is_asleep();
    pollfd entry{.fd = process_.socket(),
                 .events = static_cast<short>(POLLIN | (is_sent ? 0 : POLLOUT))};
    const bool is_ready = poll(&entry, 1, std::max(static_cast<int>(left.count()), 0)) != 0;
    if (auto reply = is_ready ? process_.receive() : std::nullopt) {
      return std::move(*reply);
    }
    if (left.count() > 0) {
      continue;
    }
    const auto earlier = std::exchange(used, process_.processor_time() - used_before);
    if (used >= allowed || (is_asleep && !is_ready && used == earlier)) {
      throw EngineError("the engine did not answer in time");
    }
    if (used == earlier && !is_ready) {
      throw EngineInterrupted("the engine did not answer in time, as it was not allowed to run");
    }
    deadline = Clock::now() + std::max<Clock::duration>(allowed - used, std::chrono::seconds(1));
  }
}

}  // namespace gloam::daemon
