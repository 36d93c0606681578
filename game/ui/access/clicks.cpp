#include "game/ui/access/clicks.hpp"

#include <algorithm>
#include <ranges>

#include "game/ui/input/targets.hpp"

namespace gloam::ui {
namespace {

using protocol::Key;
using Keys = std::vector<Key>;

Keys key_of_action(const Session& session, Action action) {
  Keys keys = session.options.bindings.keys_of(action);
  keys.resize(std::min<std::size_t>(keys.size(), 1));
  return keys;
}

Keys step_towards(const Session& session, core::Point way) {
  const core::Point step{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
  const auto* const direction = std::ranges::find(core::directions, step);
  return direction == core::directions.end()
             ? Keys()
             : key_of_action(session, static_cast<Action>(direction - core::directions.begin()));
}

Keys with_cursor_moved(Keys keys, core::Point from, core::Point to) {
  for (const Keys& moves : {repeated_key(to.x - from.x, Key::right, Key::left),
                            repeated_key(to.y - from.y, Key::down, Key::up)}) {
    keys.insert(keys.end(), moves.begin(), moves.end());
  }
  return keys;
}

Action action_underfoot(const rules::View& view) {
  if (view.floor().loot_at(view.self().at)) {
    return Action::take;
  }
  if (!exit_here(view)) {
    return Action::wait;
  }
  return view.terrain(view.self().at) == content::Terrain::stairs_up ? Action::go_up
                                                                     : Action::go_down;
}

// A creature at a distance is examined, since walking up to it by a slip would be costly.
Keys keys_on_map(const Session& session, core::Point cell) {
  const rules::View view = session.view();
  const core::Point way = cell - view.self().at;
  if (std::abs(way.x) <= 1 && std::abs(way.y) <= 1) {
    return cell == view.self().at ? key_of_action(session, action_underfoot(view))
                                  : step_towards(session, way);
  }
  const bool examines = view.monster_at(cell).has_value();
  Keys keys = key_of_action(session, examines ? Action::examine : Action::map);
  if (keys.empty() || !view.known().contains(cell)) {
    return {};
  }
  keys = with_cursor_moved(keys, examines ? view.sightings()[0].at : view.self().at, cell);
  if (!examines) {
    keys.push_back(Key::enter);
  }
  return keys;
}

Keys keys_on_cell(const Session& session, core::Point cell) {
  const Interface& interface = session.interface;
  switch (interface.panel) {
    case Panel::map:
      return keys_on_map(session, cell);
    case Panel::direction:
      return step_towards(session, cell - session.view().self().at);
    case Panel::aiming:
    case Panel::examining:
    case Panel::surveying:
      return cell == interface.cursor ? Keys{Key::enter}
                                      : with_cursor_moved({}, interface.cursor, cell);
    default:
      return {};
  }
}

}  // namespace

Keys keys_for_click(const Session& session, const Controls& controls, protocol::Position place) {
  for (const auto& spot : std::views::reverse(controls.hotspots)) {
    if (place.row == spot.start.row && place.column >= spot.start.column &&
        place.column < spot.start.column + spot.width) {
      return spot.keys;
    }
  }
  if (!controls.map) {
    return {};
  }
  const auto& [start, size, corner, stretch] = *controls.map;
  const core::Point offset{place.column - start.column, place.row - start.row};
  const core::Point cell = corner + core::Point{offset.x / stretch, offset.y};
  const bool is_on_map = offset.x >= 0 && offset.y >= 0 && offset.x < size.columns &&
                         offset.y < size.rows && cell.x >= 0 && cell.y >= 0 &&
                         cell.x < core::grid_width && cell.y < core::grid_height;
  return is_on_map ? keys_on_cell(session, cell) : Keys();
}

}  // namespace gloam::ui
