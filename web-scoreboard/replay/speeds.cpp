#include "web-scoreboard/replay/speeds.hpp"

#include "daemon/viewing/replay/replay_cursor.hpp"

namespace gloam::web {

Views replay_speed_views() {
  Views views;
  for (int notch = daemon::ReplayCursor::slowest_notch;
       notch <= daemon::ReplayCursor::fastest_notch; ++notch) {
    views.push_back(
        {{"notch", notch}, {"factor", daemon::speed_factor(notch)}, {"is_usual", notch == 0}});
  }
  return views;
}

}  // namespace gloam::web
