#include "daemon/terminal/shared_screens.hpp"

#include <algorithm>

namespace gloam::daemon {

const std::string& ShownScreen::bytes_from(const std::shared_ptr<ShownScreen>& before,
                                           const Palette& palette) {
  constexpr std::size_t most_paints = 4;
  const auto known = std::ranges::find_if(paints_, [&](const Paint& earlier) {
    return !earlier.before.owner_before(before) && !before.owner_before(earlier.before) &&
           earlier.palette == palette;
  });
  if (known != paints_.end()) {
    return known->bytes;
  }
  if (paints_.size() == most_paints) {
    paints_.erase(paints_.begin());
  }
  paints_.push_back({before, palette,
                     before ? paint(before->screen_, screen_, palette)
                            : paint(protocol::Screen({0, 0}), screen_, palette)});
  return paints_.back().bytes;
}

// A screen whose hash collides only takes the other's place in the table.
std::shared_ptr<ShownScreen> SharedScreens::share(protocol::Screen screen) {
  if (by_hash_.size() > 2 * size_after_sweep_ + 64) {
    std::erase_if(by_hash_, [](const auto& entry) { return entry.second.expired(); });
    size_after_sweep_ = by_hash_.size();
  }
  const auto cells = std::as_bytes(screen.cells());
  std::weak_ptr<ShownScreen>& entry = by_hash_[std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(cells.data()), cells.size()})];
  std::shared_ptr<ShownScreen> shown = entry.lock();
  if (!shown || shown->screen().size() != screen.size() ||
      shown->screen().cursor != screen.cursor ||
      !are_same(shown->screen().cells(), screen.cells())) {
    entry = shown = std::make_shared<ShownScreen>(std::move(screen));
  }
  return shown;
}

}  // namespace gloam::daemon
