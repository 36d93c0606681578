#pragma once

#include "game/content/magic/spell.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Casts the spell in this slot of the player's book, or turns a sustained one on or off.
Result cast_as_player(World& world, int slot, Point target);

int spell_power_of(const Actor& monster);
void cast_as_monster(World& world, Handle handle, content::Spell spell, Point target);

}  // namespace gloam::rules
