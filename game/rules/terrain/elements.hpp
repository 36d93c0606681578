#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

void ignite(World& world, Point cell);

/// What damage of a type does to terrain: fire burns and melts, and frost freezes.
void strike_terrain(World& world, const CellSet& cells, content::DamageType type);

/// Puts out fires, braziers and the lights that creatures carry.
void put_out_flames(World& world, const CellSet& cells);
/// Puts out flames, wets creatures and crusts lava over.
void soak(World& world, const CellSet& cells);

void light_brazier(World& world, Point cell);

/// The cell must be diggable. Breaking a dam lets its water out.
void dig_out(World& world, Point cell);

/// These are called each turn of the clock, for the cells that keep its time.
void spread_fire(World& world, const CellSet& within);
void spread_flood(World& world, const CellSet& within);

}  // namespace gloam::rules
