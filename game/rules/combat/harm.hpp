#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// The percentage of a blow that passes stamina by: none down to 80% stamina, then more and more.
int leak_percent(const Actor& actor);

/// Takes damage from the shield, then from stamina and health.
void absorb(Actor& actor, int damage);

int after_resistance(const Actor& actor, int damage, content::DamageType type);

/// Deals damage that has been resisted already, and all that follows from it, death too. `cause`
/// has been reported, and names the true dealer.
void wound(World& world, Handle handle, int damage, content::DamageType type, const Event& cause);

/// Harm that nobody deals, as a percentage of the victim's stamina and health together.
void imperil(World& world, Handle handle, Peril peril, int percent,
             content::DamageType type = content::DamageType::physical);

/// Returns how much came back.
int heal(Actor& actor, int amount);
void refresh(Actor& actor, int stamina);

}  // namespace gloam::rules
