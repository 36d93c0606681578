#include "game/content/magic/spell.hpp"

#include "game/content/magic/joined.hpp"
#include "game/content/magic/spells/arcane.hpp"
#include "game/content/magic/spells/assaults.hpp"
#include "game/content/magic/spells/body.hpp"
#include "game/content/magic/spells/fire.hpp"
#include "game/content/magic/spells/frost.hpp"
#include "game/content/magic/spells/light.hpp"
#include "game/content/magic/spells/martial.hpp"
#include "game/content/magic/spells/rites.hpp"

namespace gloam::content {
namespace {

constexpr auto spell_table =
    joined(spellbook::arcane_spells, spellbook::fire_spells, spellbook::frost_spells,
           spellbook::light_spells, spellbook::martial_spells, spellbook::body_spells,
           spellbook::assaults, spellbook::rites);

constexpr bool has_the_measures_of_its_shape(const SpellKind& spell) {
  const Working& working = spell.working;
  const bool has_range = working.shape >= Shape::sight;
  const bool has_radius = working.shape == Shape::aura || working.shape == Shape::blast;
  return (working.range > 0) == has_range && (working.radius > 0) == has_radius &&
         (working.bounces == 0 || working.shape == Shape::bolt) && working.range <= longest_range;
}

constexpr bool is_within_a_monsters_range(const SpellKind& spell) {
  return spell.working.range <= monster_range && spell.working.radius <= monster_range;
}

static_assert(is_in_order(spell_table));
static_assert(every_row(spell_table, [](const SpellKind& spell) {
  return spell.is_sustained() == spell.working.effects.empty() && !spell.description.empty();
}));
static_assert(every_row(spell_table, has_the_measures_of_its_shape));
static_assert(every_row(spellbook::assaults, is_within_a_monsters_range));
static_assert(every_row(spellbook::rites, is_within_a_monsters_range));

}  // namespace

const SpellKind& about(Spell spell) { return spell_table[index(spell)]; }

}  // namespace gloam::content
