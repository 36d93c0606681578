#pragma once

#include <vector>

#include "game/protocol/terminal/palette.hpp"

namespace gloam::protocol {

/// Cells side by side that can be written with no move and no change of ink between them.
struct Stroke {
  Position start;
  int length = 0;
  Ink ink;
  /// Any ink with the same background will do.
  bool is_blank = false;
};

/// Where a terminal will write next, and how.
struct Pen {
  Position place;
  Ink ink;
};

/// Returns the strokes that turn `before` into `after`, of the same size, in an order that takes
/// few bytes. A change of colour costs more than a move, so they mostly go colour by colour.
std::vector<Stroke> plan_strokes(const Screen& before, const Screen& after, const Palette& palette,
                                 const Pen& pen = {});

}  // namespace gloam::protocol
