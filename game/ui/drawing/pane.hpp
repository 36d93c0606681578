#pragma once

#include <string_view>

#include "game/protocol/terminal/screen.hpp"
#include "game/ui/drawing/controls.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

using protocol::Style;

namespace styles {
inline constexpr Style text{.foreground = 252};
inline constexpr Style quiet{.foreground = 246};
inline constexpr Style faint{.foreground = 241};
inline constexpr Style title{.foreground = 222, .bold = true};
inline constexpr Style key{.foreground = 117, .bold = true};
inline constexpr Style alarm{.foreground = 203, .bold = true};
}  // namespace styles

Style style_of(Tone tone);

/// A rectangle of the screen, with its own coordinates. Drawing outside it is clipped.
struct Pane {
  protocol::Screen& screen;
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  /// Null unless somebody wants to know what can be clicked.
  Controls* controls = nullptr;

  Pane part(int x, int y, int part_width, int part_height) const {
    return {screen, left + x, top + y, part_width, part_height, controls};
  }
  Pane centred(int part_width, int part_height) const {
    return part((width - part_width) / 2, (height - part_height) / 2, part_width, part_height);
  }

  void put(int x, int y, const protocol::Cell& cell) const {
    if (x >= 0 && y >= 0 && x < width && y < height) {
      screen.put(left + x, top + y, cell);
    }
  }
  /// Returns the column after the text.
  int write(int x, int y, std::string_view text, Style style = styles::text) const;
  /// What stands between backticks is shown as a key.
  int write_keys(int x, int y, std::string_view text, Style style = styles::text) const;
  void write_centred(int y, std::string_view text, Style style = styles::text) const;
  void write_right(int y, std::string_view text, Style style = styles::text) const;
  void show_cursor(int x, int y) const;
  /// Lets a click on that stretch of a row stand for the keys.
  void offer(int x, int y, int stretch_width, std::vector<protocol::Key> keys,
             std::string label = "") const;
  /// Blanks the pane, draws a border just inside it, and returns the room within.
  Pane framed(std::string_view title) const;
};

}  // namespace gloam::ui
