#include "game/rules/minds/situation.hpp"

#include <limits>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/moving.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

/// Returns the step that most lowers `cost`, if any does.
template <typename Cost>
Choice cheapest_step(const Situation& now, Cost cost) {
  Choice best;
  int lowest = cost(now.self.at);
  const Map& map = now.world.floor().map;
  for (const Point direction : core::directions) {
    const Point cell = now.self.at + direction;
    if (map.opaque().contains(cell) && !map.passable().contains(cell) &&
        now.self[Attribute::tunnelling] <= 0) {
      continue;
    }
    if (const int here = cost(cell); here < lowest && now.can_enter(cell)) {
      lowest = here;
      best = Command{.verb = Verb::step, .target = cell};
    }
  }
  return best;
}

/// Walking distance, with the straight line to break ties. The ties let a pack spread out.
int remoteness(core::DistanceMap& distances, Point cell) {
  constexpr int step_weight = 8192;
  return distances.steps_to(cell) * step_weight + squared_distance(cell, distances.source());
}

bool balks_at(const Actor& self, Terrain terrain) {
  if (!about(terrain).hazard || self[Attribute::flying] > 0) {
    return false;
  }
  if (terrain == Terrain::fire) {
    return self[Attribute::resist_fire] < 75 && !self.has(Status::burning);
  }
  const bool is_at_home = terrain == Terrain::web
                              ? self[Attribute::web_walking] > 0
                              : terrain == Terrain::deep_water &&
                                    self[Attribute::swimming] + self[Attribute::aquatic] > 0;
  // A hunter is careless, so it can be led into traps and webs.
  return !is_at_home &&
         (self.awareness != Awareness::hunting || (self.side == Side::player && is_trap(terrain)));
}

}  // namespace

bool Situation::can_enter(Point cell) const {
  const Map& map = world.floor().map;
  if (self[Attribute::rooted] > 0 && !self.has(Status::held)) {
    return false;
  }
  if (can_stand(map, self, cell)) {
    return !balks_at(self, map[cell]) &&
           (!world.floor().actor_at(cell) || can_push_past(world, handle, cell));
  }
  return map[cell] == Terrain::shut_door
             ? self[Attribute::hands] > 0 && self[Attribute::aquatic] <= 0
             : self[Attribute::tunnelling] > 0 && self.awareness == Awareness::hunting &&
                   about(map[cell]).diggable && core::inside_border(cell);
}

Choice Situation::step_closer() const {
  core::DistanceMap& distances = paths.to(world.floor().map, self, foe().at);
  if (distances.steps_to(self.at) == core::DistanceMap::far) {
    return step_towards(foe().at);
  }
  return cheapest_step(*this, [&](Point cell) { return remoteness(distances, cell); });
}

Choice Situation::step_away() const {
  core::DistanceMap& distances = paths.to(world.floor().map, self, foe().at);
  const Choice step =
      cheapest_step(*this, [&](Point cell) { return -remoteness(distances, cell); });
  return step && about(world.floor().map[step->target]).diggable ? std::nullopt : step;
}

Choice Situation::step_towards(Point goal) const {
  const CellSet steps =
      core::first_steps(open_to(world.floor().map, self), self.at, CellSet::of(goal));
  return cheapest_step(*this, [&](Point cell) {
    return steps.contains(cell) && cell != self.at ? squared_distance(cell, goal)
                                                   : std::numeric_limits<int>::max();
  });
}

Choice Situation::when_ready(int cooldown, const Choice& move) const {
  if (self.cooldown > 0 || !move) {
    return std::nullopt;
  }
  self.cooldown = byte(cooldown);
  return move;
}

Choice Situation::wait_at_most(int most_actions) const {
  if (self.waited >= most_actions) {
    return std::nullopt;
  }
  ++self.waited;
  return Command{};
}

}  // namespace gloam::rules
