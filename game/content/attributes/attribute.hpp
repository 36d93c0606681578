#pragma once

#include <array>
#include <cstdint>

#include "game/content/attributes/table.hpp"
#include "game/core/values/fixed_list.hpp"

namespace gloam::content {

/// Backgrounds, gear, traits and statuses all grant these, and the rules ask for the sum.
enum class Attribute : std::uint8_t {
  attack,
  defence,
  damage,  // dice
  shield,
  stamina,
  health,
  speed,       // percent above normal
  blow_delay,  // percent above normal
  light,       // radius
  noise,       // added to the distance at which one is noticed
  reach,       // steps beyond the first
  sweep,       // blows land on every adjacent enemy
  backstab,    // extra multiples of damage to the unaware
  resist_fire,
  resist_poison,  // percent
  venom,          // turns of a status that blows leave
  snare,
  kindle,
  snuff,
  hands,       // opens doors
  scent,       // extra turns on a lost trail
  dark_sight,  // notices a veiled lantern like an open one
  shadowy,     // can be hurt only in light
  fearless,
  count
};

struct Grant {
  Attribute attribute = Attribute::attack;
  int amount = 0;
};

using Grants = core::FixedList<Grant, 6>;

class Attributes {
 public:
  constexpr int operator[](Attribute attribute) const { return values_[index(attribute)]; }

  constexpr void add(Attribute attribute, int amount) {
    values_[index(attribute)] = static_cast<std::int16_t>((*this)[attribute] + amount);
  }

  constexpr void add(const Grants& grants, int times = 1) {
    for (const Grant& grant : grants) {
      add(grant.attribute, grant.amount * times);
    }
  }

  constexpr void add(const Attributes& other) {
    for (int each = 0; each < count_of<Attribute>; ++each) {
      add(static_cast<Attribute>(each), other.values_[each]);
    }
  }

 private:
  std::array<std::int16_t, count_of<Attribute>> values_{};
};

enum class DamageType : std::uint8_t { physical, fire, poison };

}  // namespace gloam::content
