#include "game/ui/automation/routes.hpp"

#include "game/core/paths/flood.hpp"

namespace gloam::ui {
namespace {

using core::CellSet;
using core::Point;

/// A monster may be seen across darkness, so what is unknown is taken to be open.
CellSet perhaps_passable(const rules::View& view) {
  return view.known_passable() | (CellSet::interior() - view.known());
}

CellSet without_enemies(const rules::View& view, CellSet cells) {
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    if (const rules::Sighting monster = view.sighting(index); !monster.is_ally) {
      cells.erase(monster.at);
    }
  }
  return cells;
}

std::optional<Point> first_step(const CellSet& passable, Point from, const CellSet& goals) {
  const CellSet steps = core::first_steps(passable, from, goals);
  for (const Point direction : core::directions) {
    if (steps.contains(from + direction)) {
      return from + direction;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_rash_step(const rules::View& view, Point cell) {
  const auto terrain = view.terrain(cell);
  if (!terrain || (!about(*terrain).hazard && *terrain != content::Terrain::chasm)) {
    return false;
  }
  if (const auto monster = view.monster_at(cell); monster && !monster->is_ally) {
    return false;
  }
  if (*terrain == content::Terrain::chasm) {
    return view.has_floor_below() && view.self()[rules::Attribute::flying] <= 0;
  }
  return about(*terrain).is_passable() && view.hazards().contains(cell) &&
         (is_trap(*terrain) || terrain != view.terrain(view.self().at));
}

Router::Router(const Session& session) : view_(session.view()) {
  if (!session.options.is_on(Setting::travel_exclusions)) {
    return;
  }
  for (const Exclusion& exclusion : session.exclusions) {
    // An exclusion that the player stands in is ignored, so that they can walk out of it.
    if (exclusion.floor == view_.floor().id() &&
        !within_disc(exclusion.centre, exclusion.radius, view_.self().at)) {
      excluded_ |= CellSet::disc(exclusion.centre, exclusion.radius);
    }
  }
}

CellSet Router::safe_ground() const { return view_.known_passable() - view_.hazards() - excluded_; }

Notice Router::obstacle_at(Point cell) const {
  if (const auto monster = view_.monster_at(cell); monster && !monster->is_ally) {
    return Notice::in_the_way;
  }
  if (excluded_.contains(cell)) {
    return Notice::exclusion_in_the_way;
  }
  if (view_.marked().contains(cell)) {
    return Notice::rock_falling;
  }
  return is_rash_step(view_, cell) ? Notice::hazard_in_the_way : Notice::none;
}

RouteStep Router::best_of(const CellSet& steps) const {
  RouteStep best{.obstacle = Notice::no_way};
  for (const Point direction : core::directions) {
    if (const Point cell = view_.self().at + direction;
        steps.contains(cell) && best.obstacle != Notice::none) {
      best = {cell, obstacle_at(cell)};
    }
  }
  return best;
}

RouteStep Router::towards(const CellSet& goals) const {
  const Point from = view_.self().at;
  const CellSet safe = safe_ground();
  RouteStep stride = best_of(core::first_steps(safe, from, goals & safe));
  stride.is_safe = stride.cell.has_value();
  const CellSet& passable = view_.known_passable();
  return stride.is_safe ? stride : best_of(core::first_steps(passable, from, goals & passable));
}

CellSet Router::route_to(const CellSet& goals) const {
  const CellSet passable = towards(goals).is_safe ? safe_ground() : view_.known_passable();
  CellSet route;
  std::optional<Point> at = view_.self().at;
  while (at && !goals.contains(*at)) {
    at = first_step(passable, *at, goals & passable);
    if (at) {
      route.insert(*at);
    }
  }
  return route;
}

std::optional<Point> step_towards(const rules::View& view, const CellSet& monsters) {
  const CellSet passable = perhaps_passable(view) - view.hazards();
  const auto step_over = [&](const CellSet& cells) {
    return first_step(cells, view.self().at, monsters);
  };
  const auto direct = step_over(passable);
  const auto blocker = direct ? view.monster_at(*direct) : std::nullopt;
  if (!blocker) {
    return direct;
  }
  // Changing places with an ally who is already fighting gains nothing, so go round if possible.
  CellSet clear = without_enemies(view, passable);
  clear.erase(blocker->at);
  const auto round = step_over(clear);
  return round || !blocker->is_ally ? round : direct;
}

bool may_be_connected(const rules::View& view, Point cell, bool flying) {
  const Point from = view.self().at;
  const CellSet& gaps = view.floor().map().gaps();
  for (int step = 1; step < steps_between(from, cell); ++step) {
    // The straight line is nearly always open, which saves a flood fill.
    const Point between = along_line(from, cell, step);
    if (view.known().contains(between) && !view.known_passable().contains(between)) {
      const CellSet passable = flying ? perhaps_passable(view) | gaps : perhaps_passable(view);
      return !core::first_steps(passable, from, CellSet::of(cell)).empty();
    }
  }
  return true;
}

CellSet approaches_to(const rules::View& view, Point cell) {
  const CellSet there = CellSet::of(cell);
  return view.known_passable().contains(cell) ? there : there.grown() & view.known_passable();
}

}  // namespace gloam::ui
