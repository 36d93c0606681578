#include "game/ui/drawing/bar.hpp"

#include <algorithm>

namespace gloam::ui {

void draw_bar(const Pane& bar, int value, int most, protocol::Colour colour) {
  const int filled = value <= 0 ? 0 : 1 + (bar.width - 1) * value / std::max(most, value);
  for (int x = 0; x < bar.width; ++x) {
    bar.put(x, 0,
            x < filled ? protocol::Cell{'=', u'■', {.foreground = colour}}
                       : protocol::Cell{'-', u'·', styles::faint});
  }
}

}  // namespace gloam::ui
