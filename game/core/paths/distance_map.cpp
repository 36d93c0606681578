#include "game/core/paths/distance_map.hpp"

#include "game/core/paths/flood.hpp"

namespace gloam::core {

int DistanceMap::steps_to(Point cell) {
  if (cell == source_) {
    return 0;
  }
  if (!passable_.contains(cell) || steps_between(source_, cell) > horizon) {
    return far;
  }
  if (!measured_) {
    measured_ = Measured{.reached = CellSet::of(source_)};
  }
  while (!measured_->reached.contains(cell)) {
    if (measured_->radius == horizon) {
      return far;
    }
    measure_next_ring();
  }
  return measured_->steps[cell];
}

void DistanceMap::measure_next_ring() {
  const CellSet before = measured_->reached;
  spread(measured_->reached, passable_);
  const auto radius = static_cast<std::uint8_t>(++measured_->radius);
  (measured_->reached - before).for_each([&](Point cell) { measured_->steps[cell] = radius; });
}

}  // namespace gloam::core
