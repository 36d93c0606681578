#include "game/rules/magic/casting.hpp"

#include <algorithm>

#include "game/rules/character/lantern.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/magic/shapes.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/senses/sound.hpp"
#include "game/rules/terrain/zones.hpp"

namespace gloam::rules {
namespace {

// A spell costs more each time that it is cast in one fight, so that no one spell is enough.
constexpr int wear_of_a_cast = 4;
constexpr int most_wear = 24;
constexpr int dread_of_a_dark_cast = 2;

Result toggle_sustained(World& world, KnownSpell& known, int cost) {
  if (!known.sustained && most_mana(world) < cost) {
    return refused(Refusal::no_mana);
  }
  known.sustained = !known.sustained;
  world.report({.kind = known.sustained ? EventKind::sustained : EventKind::released,
                .detail = byte(known.spell)});
  refresh_hero(world);
  return spent(ticks_per_turn);
}

}  // namespace

Result cast_as_player(World& world, int slot, Point target) {
  Hero& hero = world.hero();
  if (slot < 0 || slot >= hero.spells.size()) {
    return refused(Refusal::no_such_spell);
  }
  KnownSpell& known = hero.spells[slot];
  const content::SpellKind& kind = about(known.spell);
  const TunedSpell tuned = tune(world, known.spell);
  if (world.player().has(Status::silenced) && !known.sustained) {
    return refused(Refusal::silenced);
  }
  if (kind.is_sustained()) {
    const Result result = toggle_sustained(world, known, kind.cost);
    hero.spells_used[content::index(kind.id)] |= result.refusal == Refusal::none;
    return result;
  }
  if (known.debt > 0) {
    return refused(Refusal::recharging);
  }
  if (const Refusal why = why_not_aim(world, tuned.working, target); why != Refusal::none) {
    return refused(why);
  }
  const int oil = oil_for_spell(world, known.spell);
  if (oil > hero.oil) {
    return refused(Refusal::no_oil);
  }
  known.debt = byte(tuned.cost + known.wear);
  known.wear = byte(std::min(known.wear + wear_of_a_cast, most_wear));
  if (world.depth() > 10) {
    ++hero.deep_casts[content::index(kind.id)];
  }
  if (kind.school == content::School::arcane && !is_lit(world, world.player().at)) {
    add_dread(world, dread_of_a_dark_cast);
  }
  ++hero.deeds.spells_cast;
  hero.spells_used[content::index(kind.id)] = true;
  const bool feeds_zone = zone_power(world, kind.school) > 0;
  world.report({.kind = EventKind::cast, .detail = byte(kind.id)});
  work(world, tuned.working,
       {.caster = world.seat(),
        .target = target,
        .power_percent = tuned.power_percent,
        .spell = kind.id});
  if (std::ranges::any_of(tuned.working.effects, [](const content::Effect& effect) {
        return effect.deed == content::Deed::harm;
      })) {
    make_noise(world, is_aimed(tuned.working.shape) ? target : world.player().at,
               fight_noise_steps);
  }
  if (oil > 0) {
    burn_oil(world, oil);
  }
  if (feeds_zone) {
    grow_zone(world);
  }
  return spent(ticks_per_turn);
}

int spell_power_of(const Actor& monster) {
  return std::max(monster[Attribute::damage], 1) *
         std::max(100 + monster[Attribute::power] - monster[Attribute::hindrance], 30) / 3;
}

void cast_as_monster(World& world, Handle handle, content::Spell spell, Point target) {
  world.report({.kind = EventKind::cast, .detail = byte(spell)}, handle);
  work(world, about(spell).working,
       {.caster = handle,
        .target = target,
        .power_percent = spell_power_of(world.actor(handle)),
        .spell = spell});
}

}  // namespace gloam::rules
