#pragma once

#include "game/rules/generation/floor_draft.hpp"

namespace gloam::rules::generation {

/// Stamps vaults on solid rock, which the layout then avoids, and digs outside each entrance.
void place_vaults(FloorDraft& draft, core::Stream& rolls);

/// Pours the recipe's lakes and rivers, and then bridges or fords them.
void pour_waters(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void build_dams(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
/// Adds a spring if there is no water to walk to.
void ensure_water(FloorDraft& draft, core::Stream& rolls);

/// Lays down this percentage of the recipe's dry dressings. No route is barred.
void dress(FloorDraft& draft, const content::Recipe& recipe, const CellSet& area, int percent,
           core::Stream& rolls);
void set_traps(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
/// Turns the cells that drawings have asked for into traps.
void arm_drawn_traps(FloorDraft& draft, core::Stream& rolls);

/// Places the arrival and the stairs. Returns false if no two clearings are a fit distance apart.
bool place_exits(FloorDraft& draft, core::Stream& rolls);
/// Sets the arrival and the goal, with the exits that belong at each.
void mark_exits(FloorDraft& draft, Point arrival, Point goal);

void place_zone(FloorDraft& draft, core::Stream& rolls);
/// Places portals, altars, pedlars and inscriptions.
void place_landmarks(FloorDraft& draft, core::Stream& rolls);

}  // namespace gloam::rules::generation
