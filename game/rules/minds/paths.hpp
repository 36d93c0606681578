#pragma once

#include <optional>

#include "game/core/paths/distance_map.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// How far a guard goes from its post.
inline constexpr int post_radius = 4;

/// Returns the cells through which this creature could make its way.
CellSet open_to(const Map& map, const Actor& actor);

/// The distance maps that monsters share between two of the player's actions.
class Paths {
 public:
  /// The reference is valid until the next call.
  core::DistanceMap& to(const Map& map, const Actor& walker, Point goal);

 private:
  struct Entry {
    Entry(const CellSet& cells, int walkers_gait, Point goal)
        : open(cells), gait(walkers_gait), distances(open, goal) {}

    CellSet open;
    int gait;
    core::DistanceMap distances;
  };

  std::array<std::optional<Entry>, 4> entries_;
  std::size_t next_ = 0;
};

}  // namespace gloam::rules
