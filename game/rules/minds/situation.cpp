#include "game/rules/minds/situation.hpp"

#include "game/rules/actions/actions.hpp"

namespace gloam::rules {
namespace {

/// The step that most lowers `cost`, if any does.
template <typename Cost>
std::optional<Command> cheapest_step(const Situation& situation, Cost cost) {
  std::optional<Command> best;
  int lowest = cost(situation.self.at);
  for (const Point direction : core::directions) {
    const Point cell = situation.self.at + direction;
    if (!situation.world.floor.map.passable().contains(cell)) {
      continue;
    }
    if (const int here = cost(cell); here < lowest && situation.can_enter(cell)) {
      lowest = here;
      best = Command{.verb = Verb::step, .target = cell};
    }
  }
  return best;
}

/// Walking distance, with the straight line to break ties. The ties let a pack spread out.
int remoteness(const Situation& situation, Point cell) {
  constexpr int step_weight = 8192;
  return situation.to_player.steps_to(cell) * step_weight +
         squared_distance(cell, situation.to_player.source());
}

}  // namespace

bool Situation::can_enter(Point cell) const {
  return world.floor.is_free(cell) || can_push_past(world, handle, cell) ||
         (world.floor.map[cell] == Terrain::shut_door && self[Attribute::hands] > 0);
}

std::optional<Command> Situation::step_closer() const {
  if (to_player.steps_to(self.at) == core::DistanceMap::far) {
    return std::nullopt;
  }
  return cheapest_step(*this, [&](Point cell) { return remoteness(*this, cell); });
}

std::optional<Command> Situation::step_away() const {
  return cheapest_step(*this, [&](Point cell) { return -remoteness(*this, cell); });
}

}  // namespace gloam::rules
