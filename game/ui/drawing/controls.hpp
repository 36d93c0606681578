#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/core/geometry/point.hpp"
#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::ui {

/// A stretch of one row that stands for some keys.
struct Hotspot {
  protocol::Position start;
  int width = 0;
  std::vector<protocol::Key> keys;
  /// What the key does, if this is a hint.
  std::string label;
};

/// What can be clicked on a screen. Drawing notes it, so that the two cannot differ.
struct Controls {
  struct Map {
    protocol::Position start;
    protocol::Size size;
    core::Point corner;
    int stretch = 1;
  };

  /// Later ones lie over earlier ones.
  std::vector<Hotspot> hotspots;
  std::optional<Map> map;
  /// What a page says of its chosen row.
  std::string details;
};

/// Returns `forward` that many times, or `back` for a negative count.
std::vector<protocol::Key> repeated_key(int count, protocol::Key forward, protocol::Key back);

}  // namespace gloam::ui
