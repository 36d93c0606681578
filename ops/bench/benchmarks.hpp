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

/// The figures of `measure_replay`, for any games.
Figures time_replays(Workshop& workshop, const std::vector<protocol::Replay>& games);

// docs/reference/performance.md gives the method of each.
Figures measure_replay(Workshop& workshop);
Figures measure_key(Workshop& workshop);
Figures measure_memory(Workshop& workshop);
Figures measure_watch(Workshop& workshop);
Figures measure_crowd(Workshop& workshop);
Figures measure_resume(Workshop& workshop);
Figures measure_seek(Workshop& workshop);
Figures measure_step(Workshop& workshop);
Figures measure_floor(Workshop& workshop);
Figures measure_descent(Workshop& workshop);
Figures measure_web(Workshop& workshop);
Figures measure_audit(Workshop& workshop);
Figures measure_rounds(Workshop& workshop);
Figures measure_guests(Workshop& workshop);
Figures measure_abuse(Workshop& workshop);
Figures measure_peer(Workshop& workshop);
Figures measure_load(Workshop& workshop);
Figures measure_ramp(Workshop& workshop);
Figures measure_restart(Workshop& workshop);
Figures measure_soak(Workshop& workshop);

}  // namespace gloam::ops
