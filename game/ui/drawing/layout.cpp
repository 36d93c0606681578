#include "game/ui/drawing/layout.hpp"

#include <algorithm>

#include "game/ui/drawing/map.hpp"

namespace gloam::ui {
namespace {

constexpr int rule_width = 2;

}  // namespace

Layout lay_out(const Pane& whole, int wanted_messages) {
  constexpr int least_sidebar = 24;
  constexpr int widest_sidebar = 34;

  constexpr int most_messages = 16;
  constexpr int least_map = 2 * content::monster_range + 2;
  const int beside_sidebar = whole.width - least_sidebar - rule_width;
  const bool is_wide = beside_sidebar >= wide_map;
  const int map_width = is_wide ? std::min(beside_sidebar / 2, core::grid_width) * 2
                                : std::min(beside_sidebar, core::grid_width);
  const int sidebar = std::min(whole.width - map_width - rule_width, widest_sidebar);
  const int shared = std::min(whole.height - 2, core::grid_height + most_messages);
  const int map_height =
      std::clamp(shared - std::max(least_messages, wanted_messages), least_map, core::grid_height);
  const Pane used = whole.centred(map_width + rule_width + sidebar, shared + 2);
  // Beside a wide map, the sidebar runs down past the messages.
  const int below = is_wide ? map_width : used.width;
  return {
      .map = used.part(0, 0, map_width, map_height),
      .sidebar = used.part(map_width + rule_width, 0, sidebar, is_wide ? shared + 1 : map_height),
      .hotbar = used.part(0, map_height, below, 1),
      .messages = used.part(0, map_height + 1, below, shared - map_height),
      .prompt = used.part(0, shared + 1, used.width, 1)};
}

void draw_rules(const Layout& layout) {
  const Pane upright = layout.sidebar.part(-rule_width, 0, 1, layout.sidebar.height + 1);
  for (int y = 0; y < layout.sidebar.height; ++y) {
    upright.put(0, y, {'|', u'│', styles::faint});
  }
  for (int x = 0; x < layout.hotbar.width; ++x) {
    layout.hotbar.put(x, 0, {'-', u'─', styles::faint});
  }
  upright.put(0, layout.map.height,
              {'+', layout.sidebar.height > layout.map.height ? u'┤' : u'┴', styles::faint});
}

}  // namespace gloam::ui
