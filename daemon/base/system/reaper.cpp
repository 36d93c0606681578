#include "daemon/base/system/reaper.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <utility>

namespace gloam::daemon {

void Reaper::add(pid_t killed) {
  const std::lock_guard lock(mutex_);
  killed_.push_back(killed);
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { reap(stop); });
  }
  changed_.notify_one();
}

void Reaper::reap(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !killed_.empty(); })) {
    const std::vector<pid_t> batch = std::exchange(killed_, {});
    lock.unlock();
    for (const pid_t id : batch) {
      TEMP_FAILURE_RETRY(waitpid(id, nullptr, 0));
    }
    lock.lock();
  }
}

}  // namespace gloam::daemon
