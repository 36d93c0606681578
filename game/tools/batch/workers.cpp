#include "game/tools/batch/workers.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace gloam::tools {

void run_on_every_core(int count, const std::function<void(int)>& job, const Progress& progress) {
  std::atomic<int> begun = 0;
  std::mutex progress_mutex;
  int done = 0;
  const auto work = [&] {
    for (int number = begun++; number < count; number = begun++) {
      try {
        job(number);
      } catch (...) {
        begun = count;
        throw;
      }
      if (progress) {
        const std::scoped_lock lock(progress_mutex);
        progress(++done, count);
      }
    }
  };
  std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

}  // namespace gloam::tools
