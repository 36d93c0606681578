#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int die_sides = 3;

/// What an attack would do. Examining shows the same numbers that the roll uses.
struct Odds {
  int percent = 0;
  int dice = 0;
  content::DamageType type = content::DamageType::physical;
  /// A blow at an unaware monster becomes a sneak attack, and a heavy one at the frozen shatters.
  Blow blow = Blow::plain;
  /// The extra dice of a brand.
  int brand_dice = 0;
  content::DamageType brand_type = content::DamageType::fire;
  /// The least and the most damage, after the target's resistances.
  int least = 0;
  int most = 0;
};

Odds odds_of(const World& world, Handle attacker, Handle target, Blow blow = Blow::plain);
/// Returns the odds for `dice` that cannot miss, as from a spell.
Odds odds_of(const World& world, Handle target, int dice, content::DamageType type);

/// A blow of the attacker's weapon that cannot miss, at a percentage of its damage.
Odds odds_of_sure_blow(const World& world, Handle attacker, Handle target, int percent);

/// Returns the mean, in tenths of a point.
inline int expected_harm(const Odds& odds) { return odds.percent * (odds.least + odds.most) / 20; }

}  // namespace gloam::rules
