#include "game/tools/bot/routes.hpp"

#include "game/core/paths/flood.hpp"

namespace gloam::tools {
namespace {

Choice step_over(const CellSet& passable, Point from, const CellSet& goals) {
  const CellSet steps = core::first_steps(passable, from, goals & passable);
  for (const Point direction : core::directions) {
    if (steps.contains(from + direction)) {
      return Command{.verb = Verb::step, .target = from + direction};
    }
  }
  return std::nullopt;
}

CellSet enemy_cells(const View& view) {
  CellSet cells;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    const rules::Sighting monster = view.sighting(index);
    cells.set(monster.at, !monster.is_ally);
  }
  return cells;
}

}  // namespace

Choice step_towards(const View& view, CellSet goals, RouteRisk daring) {
  const Point here = view.self().at;
  goals.erase(here);
  if (goals.empty()) {
    return std::nullopt;
  }
  CellSet passable = daring == RouteRisk::careful ? safe_ground(view) : view.known_passable();
  if (const CellSet& gaps = view.floor().map().gaps(); gaps.contains(here)) {
    // The bot was pushed out over a drop while floating.
    passable |= gaps & CellSet::interior();
  }
  const CellSet obstacles = enemy_cells(view) | view.marked();
  const Choice clear = step_over(passable - obstacles, here, goals);
  return clear || obstacles.empty() ? clear : step_over(passable, here, goals);
}

Choice press_towards(const View& view, const CellSet& goals) {
  const Choice careful = step_towards(view, goals);
  return careful ? careful : step_towards(view, goals, RouteRisk::through_hazards);
}

Choice step_at(const View& view, Point monster) {
  const Point here = view.self().at;
  const CellSet passable = (safe_ground(view) | (view.in_line() - view.known())) &
                           (CellSet::interior() - enemy_cells(view) - view.marked());
  return steps_between(here, monster) <= 1
             ? std::nullopt
             : step_over(passable, here, CellSet::of(monster).grown());
}

CellSet frontier_of(const View& view) { return (~view.known()).grown() & view.known_passable(); }

CellSet safe_ground(const View& view) { return view.known_passable() - view.hazards(); }

int openness_of(const View& view, Point cell) {
  int open = 0;
  for (const Point direction : core::directions) {
    const Point beside = cell + direction;
    open += view.known_passable().contains(beside) || !view.known().contains(beside) ? 1 : 0;
  }
  return open;
}

}  // namespace gloam::tools
