#pragma once

#include <array>
#include <cstdint>

#include "game/content/attributes/table.hpp"
#include "game/core/values/fixed_list.hpp"

namespace gloam::content {

/// Skills, gear, peoples, traits and statuses all grant these, and the rules ask for the sum.
enum class Attribute : std::uint8_t {
  // These attributes are plain amounts.
  attack,  // each point above the target's defence adds 5% to the chance to hit
  defence,
  damage,  // dice of three sides
  shield,
  stamina,
  health,
  mana,
  speed,       // percent above normal
  blow_delay,  // percent above normal
  alertness,   // radius of sight above the least, 4, and up to 9
  noise,       // steps added to the distance at which one is heard
  weight,      // of worn gear; each point above strength costs 2% of speed
  strength,
  aim,          // added to attack for shots
  shot_damage,  // dice
  shot_range,
  power,      // percent added to every spell
  hindrance,  // percent taken from every spell
  arcane_power,
  fire_power,
  frost_power,
  light_power,
  martial_power,
  body_power,
  recharge,     // mana that each spent spell draws in a turn without a step
  shield_flow,  // shield bought with mana each turn
  recovery,     // percent added to the stamina and mana that rest brings back
  appetite,     // percent added to hunger
  thirst,       // percent added to thirst
  haggling,     // percent off prices
  learning,     // percent added to what a phrase teaches

  oil_use,      // percent added to the oil that an open lantern burns
  dread,        // percent added to the dread that the dark brings
  lit_defence,  // added to defence while standing in light
  // The rest are traits. Two kinds of monster must differ in these, or in their tactics or spells.
  light,         // radius
  reach,         // steps beyond the first
  sweep,         // blows land on every adjacent enemy
  backstab,      // extra multiples of damage to the unaware
  heavy_blow,    // shatters the frozen
  knockback,     // percent chance that a blow pushes
  riposte,       // percent chance to answer a blow that misses
  thorns,        // dice dealt to whoever hits from beside
  leech,         // percent of a blow's damage regained as stamina
  deflect,       // percent taken from the chance of shots
  regeneration,  // stamina each turn, even in a fight
  fire_brand,    // dice added to blows and shots
  frost_brand,
  lightning_brand,
  drain_brand,
  resist_physical,  // percent; below 0 is a weakness
  resist_fire,
  resist_frost,
  resist_lightning,
  resist_poison,
  resist_drain,
  slay_beast,  // percent added to the damage of blows and shots
  slay_folk,
  slay_undead,
  slay_demon,
  slay_construct,
  slay_idea,
  venom,  // turns of a status that blows and shots leave
  snare,
  kindle,
  snuff,
  chill,
  drench,
  entangle,
  daze,
  dazzle,
  sap,
  rend,
  terrify,
  hush,
  scramble,    // percent chance that a blow swaps one of the player's skills for another
  transmute,   // percent chance that a blow changes the player's people
  hands,       // opens doors
  scent,       // follows the player's trail
  dark_sight,  // a monster needs no light to notice; the player makes out creatures and traps unlit
  foresight,   // radius within which creatures are sensed through walls
  shadowy,     // can be hurt only in light
  light_shy,   // dice of damage for each turn spent in light
  unseen,      // shows, and is noticed, only from the next cell, until it attacks
  fearless,    // cannot be frightened, lulled or charmed
  flying,      // crosses chasms, lava, water and traps
  swimming,    // deep water neither slows nor douses
  aquatic,     // never leaves the water
  rooted,      // neither steps nor is pushed
  web_walking,
  tunnelling,     // a monster digs its way to the player; the player digs without a pick
  heavy_weapons,  // may wield what needs it
  heavy_armour,
  longbows,
  // Each of these changes a rule, and only gear grants it.
  tallow,
  blood_wick,
  walking_recharge,
  cold_light,
  searing,
  flash,
  vanishing,
  brazier_oil,
  waylight,
  reaping,
  last_stand,
  momentum,
  plunder,
  rout,
  frost_burst,
  spilling,
  night_fury,
  patience,
  long_shot,
  toll,
  fire_eating,
  silent_blows,
  trap_sense,
  all_tongues,
  weavers_favour,
  count
};

/// How an amount of an attribute is put into words.
enum class Unit : std::uint8_t { number, percent, dice, turns, flag };

struct AttributeKind {
  Attribute id;
  /// "attack", "fire resistance"; for a flag or turns, what it does: "flies", "poisons".
  std::string_view name;
  Unit unit = Unit::number;
  /// Whether more of the attribute is a drawback.
  bool unwelcome = false;
  std::string_view description;
};

const AttributeKind& about(Attribute attribute);

constexpr bool changes_a_rule(Attribute attribute) { return attribute >= Attribute::tallow; }

struct Grant {
  Attribute attribute = Attribute::attack;
  std::int16_t amount = 0;
};

using Grants = core::FixedList<Grant, 8>;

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
  // The size is a multiple of four bytes, so that a struct that holds this has no padding to hash.
  std::array<std::int16_t, (count_of<Attribute> + 1) / 2 * 2> values_{};
};

/// These are in the same order as the resistance attributes.
enum class DamageType : std::uint8_t { physical, fire, frost, lightning, poison, drain, count };

constexpr Attribute resistance_to(DamageType type) {
  return static_cast<Attribute>(index(Attribute::resist_physical) + index(type));
}

constexpr std::string_view name_of(DamageType type) {
  constexpr std::array<std::string_view, count_of<DamageType>> names{
      "physical", "fire", "frost", "lightning", "poison", "drain"};
  return names[index(type)];
}

}  // namespace gloam::content
