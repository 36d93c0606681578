#pragma once

#include <vector>

#include "daemon/base/scheduling/lanes.hpp"

namespace gloam::daemon {

/// In the order of `Lane`, for this machine's number of cores.
std::vector<LaneTerms> lane_terms();

}  // namespace gloam::daemon
