#pragma once

#include "game/rules/combat/odds.hpp"

namespace gloam::rules {

void attack(World& world, Handle attacker, Handle target, Blow blow);
/// An attack whose odds the caller sets.
void attack(World& world, Handle attacker, Handle target, const Odds& odds);

/// The attacker shows itself, and the target, if it is a monster of the dungeon, hunts.
void open_hostilities(World& world, Handle attacker, Handle target);

/// Records a shot or spell for the screen to animate, if the player could see it.
void flash(World& world, const Flash& seen);

}  // namespace gloam::rules
