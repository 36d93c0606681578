#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int die_sides = 3;
/// Less than the map shows on every side of the player at 80x24.
inline constexpr int shot_range = 5;

/// What an attack would do. Examining shows the same numbers that the roll uses.
struct Odds {
  int percent = 0;
  int dice = 0;
  content::DamageType type = content::DamageType::physical;
  /// A blow at an unaware monster becomes a sneak attack.
  Blow blow = Blow::plain;
};

Odds odds_of(const World& world, Handle attacker, Handle target, Blow blow = Blow::plain);

void attack(World& world, Handle attacker, Handle target, Blow blow);
/// An attack whose odds the caller sets.
void attack(World& world, Handle attacker, Handle target, const Odds& odds);

/// Whether the two see each other, within `range`, with nothing standing between them.
/// One of them must be the player.
bool has_clear_line(const World& world, Handle attacker, Handle target, int range);

}  // namespace gloam::rules
