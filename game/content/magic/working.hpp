#pragma once

#include "game/content/attributes/status.hpp"
#include "game/content/creatures/monster_id.hpp"
#include "game/content/places/terrain.hpp"

namespace gloam::content {

/// What an effect does. Amounts marked * grow with power.
enum class Deed : std::uint8_t {
  // These act on each creature in the shape.
  harm,      // amount*: dice, of the effect's type. Fire, frost and lightning act on terrain too.
  leech,     // as harm, and the caster regains half as stamina
  strike,    // a blow of the caster's weapon that cannot miss; amount: percent of its damage
  heal,      // amount*: health
  refresh,   // amount: percent of stamina
  inspire,   // amount: percent of mana; every spent spell is ready again
  shield,    // amount*: shield, which may pass its limit and then fades
  afflict,   // the effect's status; amount: turns
  cure,      // ends every harmful status
  push,      // amount: steps away from the caster; walls hurt, and chasms and lava kill monsters
  pull,      // amount: steps towards the caster
  swap,      // changes places with the caster
  blink,     // amount: at most this many steps, at random
  teleport,  // far away on the floor
  lull,      // to sleep
  charm,     // a monster joins the caster's side; amount: turns
  // These act on the cells of the shape.
  leap,      // the caster goes to the aimed cell, or as near as there is room
  summon,    // the effect's monster, on the caster's side for 30 turns; amount: how many
  cover,     // the effect's terrain, which must be passable, over plain ground
  dig,       // through whatever a pick could
  soak,      // wets creatures, and puts out fires, braziers and torches
  illumine,  // lights cold braziers, and shows the cells and their traps
  darken,    // puts out braziers, fires and glowcaps
  clamour,   // a noise at the aimed cell; amount: steps
  // These act only on the player.
  map_floor,
  identify,  // all that is carried
  uncurse,   // frees all that is worn of its curses
  improve_weapon,
  improve_armour,
  enchant,       // gives an enchantment to a worn piece that has none
  refill_wands,  // amount: charges for each
  swap_skills,   // amount: how many
  change_people,
  teach,      // amount: points of the item's language
  feed,       // amount: turns of food
  enlighten,  // amount: skill points
  count
};

struct Effect {
  Deed deed = Deed::harm;
  std::int16_t amount = 0;
  DamageType type = DamageType::physical;
  Status status = Status::hasted;
  Terrain terrain = Terrain::floor;
  Monster monster = Monster::cave_rat;
};

enum class Shape : std::uint8_t {
  self,
  aura,   // `radius` round the caster
  sight,  // all that the caster sees within `range`
  touch,  // the next cell
  spot,   // one cell in sight within `range`
  bolt,   // flies until it meets a creature, then bounces to `bounces` others
  beam,   // through every creature on its line
  cone,   // a quarter circle, `range` long
  blast,  // `radius` round a cell in sight; walls shelter from it
  count
};

constexpr bool is_aimed(Shape shape) { return shape >= Shape::touch; }

/// Which creatures in a shape are touched. `others` spares only the caster.
enum class Touches : std::uint8_t { others, enemies, friends };

/// What a spell, potion, scroll or wand does: the one system of effects.
struct Working {
  Shape shape = Shape::self;
  std::int8_t range = 0;
  std::int8_t radius = 0;
  std::int8_t bounces = 0;
  /// A shape of `self` touches the caster whatever this says. `friends` includes the caster.
  Touches touches = Touches::others;
  core::FixedList<Effect, 3> effects;
};

/// No monster attacks from further away than this, which is less than the map shows at 80x24.
inline constexpr int monster_range = 5;
inline constexpr int longest_range = 7;

}  // namespace gloam::content
