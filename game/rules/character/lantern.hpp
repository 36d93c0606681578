#pragma once

#include "game/content/magic/school.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

Result toggle_veil(World& world);

/// Burns one turn's oil, and lets dread grow or ease.
void run_lantern_upkeep(World& world);

/// Takes oil, and puts the lantern out if none is left.
void burn_oil(World& world, int amount);

void add_dread(World& world, int amount);

/// Whether dread eases here, as it does in the light of anything that is not carried.
bool is_comforted(const World& world);

/// Returns the percentage that light or darkness adds to the school's spells.
int light_power(const World& world, content::School school);

/// Returns the oil that casting the spell now would burn.
int oil_for_spell(const World& world, content::Spell spell);

}  // namespace gloam::rules
