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

/// Returns the player's most mana, less what sustained spells reserve.
int most_mana(const World& world);

/// Called each turn of the clock without a step. Each spent spell draws on the player's mana.
void recharge_spells(World& world);

/// Restores mana, and readies every spell but the one that does it.
void inspire(World& world, int percent, std::optional<content::Spell> source);

}  // namespace gloam::rules
