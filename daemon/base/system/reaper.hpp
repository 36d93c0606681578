#pragma once

#include <sys/types.h>

#include <mutex>
#include <vector>

namespace gloam::daemon {

/// Collects children that nobody can wait for, such as a killed one of low priority, which may be
/// slow to die. Any thread may use it.
class Reaper {
 public:
  /// This also sweeps.
  void add(pid_t child);
  /// Collects those that have ended. A server calls it regularly.
  void sweep();

 private:
  std::mutex mutex_;
  std::vector<pid_t> children_;
};

}  // namespace gloam::daemon
