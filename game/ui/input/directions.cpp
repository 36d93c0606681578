#include "game/ui/input/directions.hpp"

#include <algorithm>

namespace gloam::ui {

using protocol::Key;

std::optional<Heading> heading_of(Action action) {
  constexpr int ways = core::directions.size();
  const int index = content::index(action);
  if (index >= 2 * ways) {
    return std::nullopt;
  }
  return Heading{core::directions[index % ways], index >= ways};
}

std::optional<Heading> heading_of(const Bindings& bindings, Key key) {
  if (const auto bound = heading_of(bindings[key])) {
    return bound;
  }
  constexpr std::array arrows{Key::left, Key::right, Key::up, Key::down};
  const auto* arrow = std::ranges::find(arrows, key);
  if (arrow == arrows.end()) {
    return std::nullopt;
  }
  return Heading{core::directions[arrow - arrows.begin()]};
}

Key key_towards(core::Point direction) {
  constexpr std::string_view letters = "hlkjyubn";
  const auto index = std::ranges::find(core::directions, direction) - core::directions.begin();
  return protocol::key_of(letters[index]);
}

std::optional<int> lines_scrolled(Key key) {
  // A page is a fixed length, because no key's effect may depend on the screen's size.
  constexpr int page = 15;
  constexpr int all_the_way = 10'000;
  switch (code(key)) {
    case code(Key::up):
    case '8':
    case 'k':
      return -1;
    case code(Key::down):
    case '2':
    case 'j':
      return 1;
    case code(Key::page_up):
    case '-':
      return -page;
    case code(Key::page_down):
    case ' ':
      return page;
    case code(Key::home):
      return -all_the_way;
    case code(Key::end):
      return all_the_way;
    default:
      return std::nullopt;
  }
}

std::optional<int> moved_in_list(int row, int rows, Key key) {
  const auto lines = lines_scrolled(key);
  if (!lines || rows == 0) {
    return std::nullopt;
  }
  if (core::magnitude(*lines) == 1) {
    return row + *lines < 0 ? rows - 1 : (row + *lines) % rows;
  }
  return std::clamp(row + *lines, 0, rows - 1);
}

}  // namespace gloam::ui
