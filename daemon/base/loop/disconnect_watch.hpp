#pragma once

#include <poll.h>

#include "daemon/base/loop/loop.hpp"

namespace gloam::daemon {

/// Notices that a client has disconnected while its socket is not being read, so that its pending
/// work can be dropped. It polls ten times a second, so quick work costs no poll.
class DisconnectWatch {
 public:
  explicit DisconnectWatch(Loop& loop) : timer_(loop) {}

  void start(int socket, Task on_disconnect) {
    timer_.start(std::chrono::milliseconds(100), [this, socket, task = std::move(on_disconnect)] {
      pollfd entry{.fd = socket, .events = POLLRDHUP};
      poll(&entry, 1, 0) > 0 ? task() : start(socket, task);
    });
  }

  void cancel() { timer_.cancel(); }

 private:
  Timer timer_;
};

}  // namespace gloam::daemon
