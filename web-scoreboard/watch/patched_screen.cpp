#include "web-scoreboard/watch/patched_screen.hpp"

#include <nlohmann/json.hpp>

#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::web {

void PatchedScreen::show(const protocol::Screen& screen) {
  if (!newest_ || *newest_ != screen) {
    newest_ = std::make_shared<const protocol::Screen>(screen);
    patches_.clear();
  }
}

std::string PatchedScreen::catch_up(Seen& seen) {
  if (!newest_ || seen == newest_) {
    return "";
  }
  std::string& patch = patches_[seen];
  if (patch.empty()) {
    const protocol::Screen nothing({1, 1});
    patch = message_text(screen_patch(seen ? *seen : nothing, *newest_));
  }
  seen = newest_;
  return patch;
}

}  // namespace gloam::web
