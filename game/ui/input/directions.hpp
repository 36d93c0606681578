#pragma once

#include <optional>

#include "game/core/geometry/point.hpp"
#include "game/protocol/terminal/key.hpp"

namespace gloam::ui {

struct Heading {
  core::Point direction;
  /// The key was shifted.
  bool far = false;
};

std::optional<Heading> heading_of(protocol::Key key);

/// The letter that steps in one of core::directions.
protocol::Key key_towards(core::Point direction);

}  // namespace gloam::ui
