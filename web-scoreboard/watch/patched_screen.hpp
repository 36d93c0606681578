#pragma once

#include <map>
#include <memory>
#include <string>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

/// A changing screen that is sent to many pages. Each patch is worked out once, for all the pages
/// that have the same earlier screen.
class PatchedScreen {
 public:
  /// What one page shows. Null at first.
  using Seen = std::shared_ptr<const protocol::Screen>;

  void show(const protocol::Screen& screen);
  /// The patch that brings the page up to date, as JSON, or nothing if none is needed.
  std::string catch_up(Seen& seen);

 private:
  Seen newest_;
  /// The patch from each earlier screen to the newest.
  std::map<Seen, std::string> patches_;
};

}  // namespace gloam::web
