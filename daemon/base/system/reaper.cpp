#include "daemon/base/system/reaper.hpp"

#include <sys/wait.h>

namespace gloam::daemon {

void Reaper::add(pid_t child) {
  sweep();
  const std::lock_guard lock(mutex_);
  children_.push_back(child);
}

void Reaper::sweep() {
  const std::lock_guard lock(mutex_);
  std::erase_if(children_, [](pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; });
}

}  // namespace gloam::daemon
