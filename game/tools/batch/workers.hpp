#pragma once

#include <functional>

namespace gloam::tools {

/// Called with the number of jobs done, by one thread at a time.
using Progress = std::function<void(int done, int all)>;

/// Calls `job` with each number from 0 to `count` - 1, on every core. The first exception stops the
/// jobs that have not begun, and is thrown again here.
void run_on_every_core(int count, const std::function<void(int)>& job, const Progress& progress);

}  // namespace gloam::tools
