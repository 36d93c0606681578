#pragma once

#include <memory>
#include <unordered_map>

#include "daemon/terminal/painter.hpp"

namespace gloam::daemon {

/// A screen that terminals show, with the bytes that have lately led to it.
class ShownScreen {
 public:
  explicit ShownScreen(protocol::Screen screen) : screen_(std::move(screen)) {}

  const protocol::Screen& screen() const { return screen_; }
  /// `before` is null if nothing is known of the terminal. The result lasts until the next call.
  const std::string& bytes_from(const std::shared_ptr<ShownScreen>& before, const Palette& palette);

 private:
  struct Paint {
    std::weak_ptr<ShownScreen> before;
    Palette palette;
    std::string bytes;
  };

  protocol::Screen screen_;
  std::vector<Paint> paints_;
};

/// Lets the terminals of one loop that show the same screen share it, so that a watched frame is
/// stored once, and is encoded once for each kind of terminal.
class SharedScreens {
 public:
  std::shared_ptr<ShownScreen> share(protocol::Screen screen);

 private:
  std::unordered_map<std::size_t, std::weak_ptr<ShownScreen>> by_hash_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace gloam::daemon
