#pragma once

#include <optional>

#include "game/content/magic/spell.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// A spell with the player's skills, armour and the zone counted.
struct TunedSpell {
  content::Working working;
  int power_percent = 100;
  int cost = 0;
};

TunedSpell tune(const World& world, content::Spell spell);

/// Makes the hero's spells those of their skills and demon. A new one starts spent, so that
/// changing gear recharges nothing.
void list_spells(Hero& hero);

/// What sustained spells leave.
int most_mana(const World& world);

/// One turn of the world's clock without a step: each spent spell draws on the store of mana.
void recharge_spells(World& world);

/// Restores mana, and readies every spell but the one that does it.
void inspire(World& world, int percent, std::optional<content::Spell> source);

}  // namespace gloam::rules
