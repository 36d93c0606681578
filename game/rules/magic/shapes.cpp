#include "game/rules/magic/shapes.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/core/sight/shadowcast.hpp"

namespace gloam::rules {
namespace {

using content::Deed;
using content::Shape;
using content::Working;

CellSet around(const Map& map, Point centre, int radius) {
  if (radius <= 0 || !core::inside_border(centre)) {
    return CellSet::of(centre);
  }
  return core::line_of_sight(map.opaque(), centre, radius) & CellSet::disc(centre, radius);
}

void bounce(Footprint& footprint, const Map& map, CellSet foes, int bounces) {
  constexpr int longest_bounce = 3;
  for (Point from = footprint.landing; bounces > 0 && core::inside_border(from); --bounces) {
    foes = foes - footprint.cells;
    const CellSet near = foes & core::line_of_sight(map.opaque(), from, longest_bounce);
    if (near.empty()) {
      return;
    }
    Point next = near.nth(0);
    near.for_each([&](Point cell) {
      next = squared_distance(from, cell) < squared_distance(from, next) ? cell : next;
    });
    footprint.cells.insert(next);
    from = next;
  }
}

/// The target is in sight, so a corner that the straight line clips does not stop it.
Footprint bolt(const Map& map, const Crowd& crowd, const Working& working, Point origin,
               Point target) {
  Footprint footprint{.landing = origin};
  for (int step = 1; step <= steps_between(origin, target); ++step) {
    footprint.landing = along_line(origin, target, step);
    if (!map.opaque().contains(footprint.landing) || footprint.landing == target) {
      footprint.cells.insert(footprint.landing);
    }
    if (crowd.everyone.contains(footprint.landing)) {
      bounce(footprint, map, crowd.foes, working.bounces);
      break;
    }
  }
  return footprint;
}

Footprint beam(const Map& map, const Working& working, Point origin, Point target) {
  const bool digs = std::ranges::any_of(
      working.effects, [](const content::Effect& effect) { return effect.deed == Deed::dig; });
  Footprint footprint{.landing = origin};
  for (int step = 1; step <= working.range; ++step) {
    const Point cell = along_line(origin, target, step);
    if (!core::inside_border(cell)) {
      break;
    }
    footprint.landing = cell;
    footprint.cells.insert(cell);
    const bool is_stopped = map.opaque().contains(cell) && !(digs && about(map[cell]).diggable);
    if (is_stopped && step >= steps_between(origin, target)) {
      break;
    }
  }
  return footprint;
}

CellSet cone(const Map& map, int range, Point origin, Point target) {
  const Point way = target - origin;
  CellSet cells;
  core::line_of_sight(map.opaque(), origin, range).for_each([&](Point cell) {
    const Point offset = cell - origin;
    const int along = offset.x * way.x + offset.y * way.y;
    cells.set(cell, along > 0 && 2 * along * along >=
                                     squared_distance({}, offset) * squared_distance({}, way));
  });
  return cells;
}

Footprint bare_footprint(const Map& map, const Crowd& crowd, const Working& working, Point origin,
                         Point target) {
  const bool has_direction = origin != target;
  switch (working.shape) {
    case Shape::aura:
      return {around(map, origin, working.radius), origin};
    case Shape::sight:
      return {core::line_of_sight(map.opaque(), origin, std::max<int>(working.range, 1)), origin};
    case Shape::touch:
    case Shape::spot:
      return {CellSet::of(target), target};
    case Shape::bolt:
      return bolt(map, crowd, working, origin, target);
    case Shape::beam:
      return has_direction ? beam(map, working, origin, target) : Footprint{{}, origin};
    case Shape::cone:
      return {cone(map, std::max<int>(working.range, 1), origin, target), origin};
    case Shape::blast: {
      // A blast that is aimed at a wall bursts on the near side of it.
      const Point centre = has_direction && map.opaque().contains(target)
                               ? along_line(origin, target, steps_between(origin, target) - 1)
                               : target;
      return {
          map.opaque().contains(centre) ? CellSet::of(target) : around(map, centre, working.radius),
          centre};
    }
    default:
      return {CellSet::of(origin), origin};
  }
}

}  // namespace

Crowd crowd_around(const World& world, Side side) {
  Crowd crowd;
  for (const Actor& actor : world.floor().actors) {
    // Missiles pass a companion by.
    const bool is_companion = side == Side::player && actor.level == 0 && &actor != &world.player();
    if (actor.is_alive() && !is_companion) {
      crowd.everyone.insert(actor.at);
      crowd.foes.set(actor.at, actor.side != side);
    }
  }
  return crowd;
}

Footprint footprint_of(const Map& map, const Crowd& crowd, const Working& working, Point origin,
                       Point target) {
  constexpr int conducted_steps = 2;
  Footprint footprint = bare_footprint(map, crowd, working, origin, target);
  if (std::ranges::any_of(working.effects, [](const content::Effect& effect) {
        return effect.type == content::DamageType::lightning;
      })) {
    CellSet charged = (working.shape == Shape::bolt
                           ? footprint.cells & (crowd.everyone | CellSet::of(footprint.landing))
                           : footprint.cells) &
                      map.water();
    for (int step = 0; step < conducted_steps; ++step) {
      core::spread(charged, map.water());
    }
    footprint.cells |= charged;
  }
  return footprint;
}

Refusal why_not_aim(const World& world, const Working& working, Point target) {
  if (!is_aimed(working.shape)) {
    return Refusal::none;
  }
  const Point origin = world.player().at;
  const bool may_be_own_cell =
      working.shape == Shape::spot || working.shape == Shape::blast ||
      (working.shape == Shape::touch && working.touches == content::Touches::friends);
  if (!core::on_grid(target) || !world.senses().in_line.contains(target) ||
      (target == origin && !may_be_own_cell)) {
    return Refusal::no_target;
  }
  const int range = working.shape == Shape::touch ? 1 : working.range;
  return steps_between(origin, target) > range ? Refusal::out_of_range : Refusal::none;
}

}  // namespace gloam::rules
