#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// The percentage of a blow that passes stamina by: none down to 80% stamina, then more and more.
int leak_percent(const Actor& actor);

/// Takes damage from the shield, then from stamina and health.
void absorb(Actor& actor, int damage);

int after_resistance(const Actor& actor, int damage, content::DamageType type);

/// Deals with an actor whose health has run out. `blow` names the true killer.
void die(World& world, Handle handle, const Event& blow);

}  // namespace gloam::rules
