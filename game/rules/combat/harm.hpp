#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Returns the percentage of a blow that bypasses stamina. It is 0 down to 80% stamina, then grows.
int leak_percent(const Actor& actor);

/// Takes damage from the shield, then from stamina and health.
void absorb(Actor& actor, int damage);

int after_resistance(const Actor& actor, int damage, content::DamageType type);

/// Deals damage that has already been reduced by resistance, with all its results, including death.
/// `cause` must have been reported, and names the true attacker.
void wound(World& world, Handle handle, int damage, content::DamageType type, const Event& cause);

/// Deals harm that has no attacker, as a percentage of the victim's stamina and health together.
void hurt_by_peril(World& world, Handle handle, Peril peril, int percent,
                   content::DamageType type = content::DamageType::physical);

/// Returns the health regained.
int heal(Actor& actor, int amount);
void refresh(Actor& actor, int stamina);

}  // namespace gloam::rules
