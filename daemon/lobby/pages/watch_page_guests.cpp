// What is different when the game that is watched is a guest.

#include <fmt/core.h>

#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/guests/recording_page.hpp"
#include "daemon/lobby/pages/watch_page.hpp"

namespace gloam::daemon {

bool WatchPage::take_guest_key(protocol::Key key) {
  const char character = protocol::ascii(key);
  if (character == 'r') {
    visit().open<RecordingPage>(guest_stage()->sitting_id(), RecordingPage::Start::end);
    return true;
  }
  // It has no panels, and its dump comes with its result.
  return look::pan(key, corner_) || character == 'c' || character == 'i' || character == 'd';
}

std::string WatchPage::guest_bar_text() const {
  if (stage_->scene() != Stage::Scene::playing) {
    return std::string(stage_->scene() == Stage::Scene::over ? "The game has stopped."
                                                             : "The player has left.") +
           " r:rewind t:chat q:back";
  }
  const auto [columns, rows] = guest_stage()->screen().size();
  const bool fits = columns <= visit().size().columns && rows <= visit().size().rows;
  return fmt::format("{} {}r:rewind t:chat s:surf q:back", is_surfing_ ? "SURF" : "LIVE",
                     fits ? "" : fmt::format("{}x{} arrows:pan ", columns, rows));
}

}  // namespace gloam::daemon
