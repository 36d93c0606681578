#include "web-scoreboard/replay/speeds.hpp"

#include <fmt/core.h>

#include "daemon/playback/transport.hpp"

namespace gloam::web {

Views replay_speed_views() {
  Views views;
  for (int notch = daemon::Transport::slowest_notch; notch <= daemon::Transport::fastest_notch;
       ++notch) {
    views.push_back({{"notch", notch},
                     {"factor", fmt::format("{}{}", notch < 0 ? "1/" : "", 1 << std::abs(notch))},
                     {"is_usual", notch == 0}});
  }
  return views;
}

}  // namespace gloam::web
