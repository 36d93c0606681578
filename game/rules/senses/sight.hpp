#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Lit cells in line are seen from this far.
inline constexpr int sight_range = 12;
/// The player makes out this much with no light at all.
inline constexpr int dark_sight_radius = 2;

enum class Brightness : std::uint8_t { dark, dim, plain, bright };

/// 0 while the lantern is veiled or doused.
int lantern_radius(const World& world);

/// For a cell in line of the player's sight.
bool is_lit(const World& world, Point cell);
/// Light fades with distance, and the strongest source wins. For drawing: it is slow.
Brightness brightness_at(const World& world, Point cell);

/// After a change of floor or terrain.
void relight(World& world);
/// After the player has moved or the terrain has changed.
void look_around(World& world);
/// After monsters have moved or the lantern has changed.
void update_view(World& world);

}  // namespace gloam::rules
