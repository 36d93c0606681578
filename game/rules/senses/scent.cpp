#include "game/rules/senses/scent.hpp"

#include <algorithm>
#include <limits>

namespace gloam::rules {
namespace {

constexpr int scent_per_turn = 2;
constexpr int turns_of_scent = 60;

int freshest_scent(const World& world) {
  constexpr int most = std::numeric_limits<std::uint16_t>::max();
  return std::min(scent_per_turn * (world.character().floor_turns + 1), most);
}

}  // namespace

void leave_scent(World& world) {
  const Map& map = world.floor().map;
  const Point at = world.player().at;
  if (map.water().contains(at)) {
    return;
  }
  const int fresh = freshest_scent(world);
  for (const Point direction : core::directions) {
    const Point cell = at + direction;
    if (map.is_open(cell) && !map.water().contains(cell)) {
      world.character().scent[cell] = std::max(world.character().scent[cell], word(fresh - 1));
    }
  }
  world.character().scent[at] = word(fresh);
}

std::optional<Point> follow_scent(const World& world, Point from) {
  std::optional<Point> best;
  int strongest = std::max<int>(world.character().scent[from],
                                freshest_scent(world) - scent_per_turn * turns_of_scent);
  for (const Point direction : core::directions) {
    if (const int here = world.character().scent[from + direction]; here > strongest) {
      strongest = here;
      best = from + direction;
    }
  }
  return best;
}

}  // namespace gloam::rules
