#include "game/ui/automation/routes.hpp"

#include "game/core/paths/flood.hpp"

namespace gloam::ui {
namespace {

using core::CellSet;
using core::Point;

/// A monster may be seen across darkness, so what is unknown is taken to be open.
CellSet perhaps_passable(const rules::View& view) {
  const CellSet interior = CellSet::box({1, 1}, {core::grid_width - 2, core::grid_height - 2});
  return view.known_passable() | (interior - view.known());
}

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
  const CellSet passable = perhaps_passable(view);
  CellSet clear = passable;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    clear.erase(view.sighting(index).at);
  }
  const auto step_over = [&](const CellSet& cells) {
    return best_of(view, core::first_steps(cells, view.self().at, CellSet::of(monster.at)));
  };
  const auto direct = step_over(passable);
  return direct && view.monster_at(*direct) ? step_over(clear) : direct;
}

bool may_be_connected(const rules::View& view, Point cell) {
  const Point from = view.self().at;
  for (int step = 1; step < steps_between(from, cell); ++step) {
    // Nearly always the straight line is open, which spares a flood.
    const auto terrain = view.terrain(along_line(from, cell, step));
    if (terrain && !about(*terrain).passable) {
      return !core::first_steps(perhaps_passable(view), from, CellSet::of(cell)).empty();
    }
  }
  return true;
}

CellSet unexplored(const rules::View& view) {
  return ((~view.known()).grown() & view.known_passable()) | view.wanted_loot();
}

}  // namespace gloam::ui
