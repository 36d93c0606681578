#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

void ignite(World& world, Point cell);

/// What damage of a type does to terrain: fire burns and melts, and frost freezes.
void strike_terrain(World& world, const CellSet& cells, content::DamageType type);

/// Fires, braziers and the lights that creatures carry.
void put_out_flames(World& world, const CellSet& cells);
/// That, and it wets creatures and crusts lava over.
void soak(World& world, const CellSet& cells);

void light_brazier(World& world, Point cell);

/// The cell must be diggable. Breaking a dam lets its water out.
void dig_out(World& world, Point cell);

/// One turn of the world's clock.
void spread_fire(World& world);
void spread_flood(World& world);

}  // namespace gloam::rules
