#pragma once

#include <poll.h>

#include "daemon/base/loop/loop.hpp"

namespace gloam::daemon {

/// Notices that a client has hung up while nothing is read from its socket, so that the work that
/// it waits for can be dropped. It looks ten times a second, so a quick answer costs no look.
class HangUpWatch {
 public:
  explicit HangUpWatch(Loop& loop) : timer_(loop) {}

  void start(int socket, Task on_hang_up) {
    timer_.start(std::chrono::milliseconds(100), [this, socket, task = std::move(on_hang_up)] {
      pollfd entry{.fd = socket, .events = POLLRDHUP};
      poll(&entry, 1, 0) > 0 ? task() : start(socket, task);
    });
  }

  void cancel() { timer_.cancel(); }

 private:
  Timer timer_;
};

}  // namespace gloam::daemon
