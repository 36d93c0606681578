#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "daemon/base/loop/loop.hpp"

namespace gloam::daemon {

/// Runs a reload for each SIGHUP on a thread of its own, since trying guest games takes seconds.
/// Signals that come during one lead to one more.
class Reloader {
 public:
  /// What `reload` throws is logged.
  Reloader(Loop& loop, Task reload);

 private:
  void run(const std::stop_token& stop);

  Task reload_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  bool is_asked_ = false;
  std::jthread thread_;
};

}  // namespace gloam::daemon
