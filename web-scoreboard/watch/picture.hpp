#pragma once

#include <memory>
#include <string>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

/// A changing screen that many are sent. However many, a change is worked out at most twice: for
/// those who have the screen before it, and whole for everybody else.
class Picture {
 public:
  /// What one page shows. Null at first.
  using Seen = std::shared_ptr<const protocol::Screen>;

  void show(const protocol::Screen& screen);
  /// Null until something has been shown.
  const Seen& newest() const { return newest_; }

  /// The patch that brings the page up to date, or nothing if none is needed.
  std::string catch_up(Seen& seen);

 private:
  Seen newest_;
  Seen before_;
  std::string step_;
  std::string whole_;
};

}  // namespace gloam::web
