#include "daemon/engine_host/blocking_engine.hpp"

#include <poll.h>

namespace gloam::daemon {

protocol::Reply BlockingEngine::ask(const Question& question) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + process_.ask(question);
  bool is_sent = false;
  while (true) {
    is_sent = is_sent || process_.send_more();
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    pollfd entry{.fd = process_.socket(),
                 .events = static_cast<short>(POLLIN | (is_sent ? 0 : POLLOUT))};
    if (left.count() <= 0 || poll(&entry, 1, static_cast<int>(left.count())) == 0) {
      throw EngineError("the engine did not answer in time");
    }
    if (auto reply = process_.receive()) {
      return std::move(*reply);
    }
  }
}

}  // namespace gloam::daemon
