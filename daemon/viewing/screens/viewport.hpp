#pragma once

#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// The part of a picture that a terminal shows. It can be moved over a picture that is too large.
struct Viewport {
  /// Copies that part to the screen, with the cursor if it is inside.
  void draw(protocol::Screen& screen, const protocol::Screen& picture);
  /// Moves for an arrow, and returns whether the key was one.
  bool pan(protocol::Key key);

  /// The picture's cell at the top left.
  protocol::Position corner;
};

}  // namespace gloam::daemon
