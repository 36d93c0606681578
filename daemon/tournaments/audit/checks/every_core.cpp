#include "daemon/tournaments/audit/checks/every_core.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace gloam::daemon {

void on_every_core(std::size_t count, const std::function<void(std::size_t)>& work) {
  cpu_set_t allowed{};
  const std::size_t cores =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min(cores, count));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, take_turns);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

}  // namespace gloam::daemon
