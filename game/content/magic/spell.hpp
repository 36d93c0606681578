#pragma once

#include "game/content/magic/school.hpp"
#include "game/content/magic/spell_id.hpp"
#include "game/content/magic/working.hpp"

namespace gloam::content {

struct SpellKind {
  Spell id;
  std::string_view name;
  School school;
  /// The mana that recharges it or, if it is sustained, that it reserves. For a monster, a third
  /// of this is the number of actions before it casts again.
  int cost = 0;
  /// The effects at 100% power. For a monster, three dice equal one of its plain blows.
  Working working;
  /// The oil that each cast by the player burns.
  int oil = 0;
  /// A spell that grants anything is sustained, and has no effects.
  Grants sustains;
  /// A monster chants for a turn first, at a cell that the player can leave.
  bool chanted = false;
  std::string_view description;

  constexpr bool is_sustained() const { return !sustains.empty(); }
};

const SpellKind& about(Spell spell);

}  // namespace gloam::content
