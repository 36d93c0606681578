#pragma once

#include "game/rules/generation/floor_draft.hpp"

namespace gloam::rules::generation {

inline constexpr int most_monsters = 44;

/// Places the monsters that drawings have asked for, the Keeper of a generated floor, and uniques.
void place_named_monsters(FloorDraft& draft, core::Stream& rolls);
/// Fills the floor to this percentage of its usual strength.
void place_common_monsters(FloorDraft& draft, int percent, core::Stream& rolls);

void place_drawn_loot(FloorDraft& draft, core::Stream& rolls);
/// The floor's quota, and any artefact that the world has put here.
void place_common_loot(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);

}  // namespace gloam::rules::generation
