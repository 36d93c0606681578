#include "game/ui/automation/routes.hpp"

#include "game/core/paths/flood.hpp"

namespace gloam::ui {
namespace {

using core::CellSet;
using core::Point;

std::optional<Point> best_of(const rules::View& view, const CellSet& steps) {
  std::optional<Point> occupied;
  for (const Point direction : core::directions) {
    const Point cell = view.self().at + direction;
    if (steps.contains(cell)) {
      if (!view.monster_at(cell)) {
        return cell;
      }
      occupied = cell;
    }
  }
  return occupied;
}

}  // namespace

std::optional<Point> next_step(const rules::View& view, const CellSet& goals) {
  return best_of(view, core::first_steps(view.known_passable(), view.self().at, goals));
}

std::optional<Point> step_towards(const rules::View& view, const rules::Sighting& monster) {
  // A monster may be seen across darkness, so what is unknown is taken to be open.
  const CellSet interior = CellSet::box({1, 1}, {core::grid_width - 2, core::grid_height - 2});
  CellSet passable = view.known_passable() | (interior - view.known());
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    passable.erase(view.sighting(index).at);
  }
  return best_of(view, core::first_steps(passable, view.self().at, CellSet::of(monster.at)));
}

CellSet unexplored(const rules::View& view) {
  return ((~view.known()).grown() & view.known_passable()) | view.wanted_loot();
}

}  // namespace gloam::ui
