#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

enum class Brightness : std::uint8_t { dark, dim, bright };

/// Returns 0 while the lantern is veiled, doused or not carried.
int lantern_radius(const World& world, int seat);
inline int lantern_radius(const World& world) { return lantern_radius(world, world.seat()); }

/// The answer is right only for fixed light and for cells in the player's line of sight.
inline bool is_lit(const World& world, Point cell) { return world.senses().light.contains(cell); }

/// Light fades with distance, and the strongest source wins. It is for drawing: the rules ask only
/// whether a cell is lit. A wall has the light of the floor before it.
struct LightMap {
  /// `dim` includes all of `bright`.
  CellSet dim;
  CellSet bright;

  Brightness at(Point cell) const {
    return static_cast<Brightness>(int{dim.contains(cell)} + int{bright.contains(cell)});
  }
};

/// The map covers only the cells that the player sees.
LightMap map_light(const World& world);

/// Works out Senses::light, and Senses::fixed_light if it is stale.
void update_light(World& world);

}  // namespace gloam::rules
