#include "web-scoreboard/watch/picture.hpp"

#include <utility>

#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::web {

void Picture::show(const protocol::Screen& screen) {
  if (!newest_ || *newest_ != screen) {
    before_ = std::exchange(newest_, std::make_shared<const protocol::Screen>(screen));
    step_.clear();
    whole_.clear();
  }
}

std::string Picture::catch_up(Seen& seen) {
  if (!newest_ || seen == newest_) {
    return "";
  }
  const bool is_one_behind = std::exchange(seen, newest_) == before_ && before_;
  std::string& patch = is_one_behind ? step_ : whole_;
  if (patch.empty()) {
    patch = screen_patch(is_one_behind ? *before_ : protocol::Screen({1, 1}), *newest_);
  }
  return patch;
}

}  // namespace gloam::web
