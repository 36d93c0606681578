#pragma once

#include <string>
#include <vector>

#include "ops/bench/workshop.hpp"

namespace gloam::ops {

struct Figure {
  /// With its unit last. Scripts depend on it.
  std::string name;
  double value = 0;
};

using Figures = std::vector<Figure>;

// docs/performance.md gives the method of each.
Figures measure_replay(Workshop& workshop);
Figures measure_key(Workshop& workshop);
Figures measure_memory(Workshop& workshop);
Figures measure_watch(Workshop& workshop);
Figures measure_crowd(Workshop& workshop);
Figures measure_resume(Workshop& workshop);
Figures measure_seek(Workshop& workshop);

}  // namespace gloam::ops
