#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace gloam::daemon {

/// Waits for killed children on a thread of its own. A child of low priority may be slow to die,
/// and the loop must not wait for that.
class Reaper {
 public:
  /// Any thread may call this.
  void add(pid_t killed);

 private:
  void reap(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<pid_t> killed_;
  std::jthread thread_;
};

}  // namespace gloam::daemon
