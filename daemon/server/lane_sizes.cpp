#include "daemon/server/lane_sizes.hpp"

#include <algorithm>
#include <thread>

#include "daemon/base/system/niceness.hpp"

namespace gloam::daemon {

std::vector<LaneSettings> lane_sizes() {
  using namespace std::chrono_literals;
  using enum LaneSettings::Kind;
  const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  // A hash or an export takes a whole core, so half of the cores are left to the games.
  const int half_of_cores = std::clamp(cores / 2, 1, 4);
  return {
      {"saving", finishing, 3, 0, 2s},
      {"opening", finishing, 2, 0, 2s},
      {"diagnosis", finishing, 1, 0, 30s},
      {"logins", finishing, 2, 0, 2s},
      {"passwords", finishing, half_of_cores, low_niceness, 2s},
      {"lists", finishing, 2, low_niceness, 2s},
      {"downloads", stoppable, 3, lowest_niceness, 2s},
      {"exports", stoppable, half_of_cores, lowest_niceness, 30s},
      {"pages", browsing, 3, lowest_niceness, 2s},
      {"searches", browsing, 2, lowest_niceness, 5s},
      {"resuming", turns, cores, 0, 2s},
      {"viewing", turns, cores, 0, 2s},
      {"terminal_polls", finishing, 2},
      {"site_polls", browsing, 2, lowest_niceness},
      {"guest_polls", finishing, 2},
      {"cluster", finishing, 1},
  };
}

}  // namespace gloam::daemon
