#pragma once

#include <vector>

#include "daemon/base/scheduling/lanes.hpp"

namespace gloam::daemon {

/// Returns each lane's terms in the order of `Lane`, sized for this machine's cores.
std::vector<LaneSettings> lane_sizes();

}  // namespace gloam::daemon
