#pragma once

#include <string>

#include "game/engine/run/run.hpp"

namespace gloam::engine {

/// Returns the frame that a display request asks for, if any.
std::optional<std::int64_t> frame_in(const protocol::Fields& display);

/// Draws a game. It holds what affects only the look: the size, scrolling and the host's text.
class Picture {
 public:
  explicit Picture(bool is_for_onlooker) : extras_{.is_onlooker = is_for_onlooker} {}

  /// Takes the fields of a display request. Those that are absent stay as they were.
  void adjust(const protocol::Fields& display);

  protocol::Size size() const { return screen_.size(); }
  /// Returns the member whose screen it draws.
  int seat_in(const Run& run) const { return wanted_seat_ % run.game().party_size(); }
  /// Draws that frame of the last key's animation. If there is no such frame, draws the screen as
  /// it is after the animation.
  const protocol::Screen& draw(const Run& run, std::optional<std::int64_t> frame);

  ui::Touch touch(const Run& run, std::optional<protocol::Position> click) const {
    return run.game().touch(size(), viewport_, extras_, click);
  }

  /// Returns the game's narration, with the host's text.
  protocol::Narration narrate(const Run& run);

 private:
  protocol::Screen screen_;
  ui::Viewport viewport_;
  ui::Extras extras_;
  std::string notice_;
  ui::Heard heard_;
  int wanted_seat_ = 0;
};

}  // namespace gloam::engine
