#include "game/rules/character/spellbook.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/character/lantern.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/terrain/zones.hpp"

namespace gloam::rules {
namespace {

using Improvers = core::FixedList<content::Skill, 4>;

/// The table is built once, because resting tunes every spell on every turn.
const Improvers& improvers_of(content::Spell spell) {
  static const auto table = [] {
    ForEach<Improvers, content::Spell> lists{};
    for (const content::Skill skill : content::all<content::Skill>) {
      if (const auto& better = about(skill).improves) {
        lists[content::index(better->spell)].push_back(skill);
      }
    }
    return lists;
  }();
  return table[content::index(spell)];
}

}  // namespace

TunedSpell tune(const World& world, content::Spell spell) {
  constexpr int weakest_percent = 25;
  const content::SpellKind& kind = about(spell);
  const Actor& player = world.player();
  TunedSpell tuned{.working = kind.working, .cost = kind.cost};
  int sway = 100 + light_power(world, kind.school) + zone_power(world, kind.school) -
             std::max(player[Attribute::hindrance], 0);
  for (const content::Skill skill : improvers_of(spell)) {
    if (world.hero().skills[content::index(skill)] ||
        skills_in_force(world.hero())[content::index(skill)]) {
      const auto& better = about(skill).improves;
      content::Working& working = tuned.working;
      sway += better->power;
      working.range = static_cast<std::int8_t>(std::min(
          working.range + better->range, std::max<int>(working.range, content::longest_range)));
      working.radius = static_cast<std::int8_t>(working.radius + better->radius);
      working.bounces = static_cast<std::int8_t>(working.bounces + better->bounces);
      tuned.cost = std::max(tuned.cost - better->saving, 1);
    }
  }
  const int strength = 100 + player[Attribute::power] + player[power_of(kind.school)];
  tuned.power_percent = std::max(strength * sway / 100, weakest_percent);
  return tuned;
}

void list_spells(Hero& hero) {
  ForEach<bool, content::Spell> unlisted{};
  const auto in_force = skills_in_force(hero);
  for (const content::Skill skill : content::all<content::Skill>) {
    if (const auto spell = about(skill).teaches; spell && in_force[content::index(skill)]) {
      unlisted[content::index(*spell)] = true;
    }
  }
  if (hero.demon.strength > 0) {
    unlisted[content::index(shape_of(hero.demon).spell)] = true;
  }
  for (int slot = hero.spells.size() - 1; slot >= 0; --slot) {
    if (!std::exchange(unlisted[content::index(hero.spells[slot].spell)], false)) {
      hero.spells.erase(slot);
    }
  }
  for (const content::Spell spell : content::all<content::Spell>) {
    if (unlisted[content::index(spell)] && !hero.spells.full()) {
      hero.spells.push_back(
          {.spell = spell, .debt = byte(about(spell).is_sustained() ? 0 : about(spell).cost)});
    }
  }
}

int most_mana(const World& world) {
  int most = world.player()[Attribute::mana];
  for (const KnownSpell& known : world.hero().spells) {
    most -= known.sustained ? about(known.spell).cost : 0;
  }
  return std::max(most, 0);
}

void recharge_spells(World& world) {
  const int flow = std::max(world.player()[Attribute::recharge], 1);
  for (KnownSpell& known : world.hero().spells) {
    const int drawn = std::min({int{known.debt}, flow, world.hero().mana});
    known.debt = byte(known.debt - drawn);
    world.hero().mana -= drawn;
  }
}

void inspire(World& world, int percent, std::optional<content::Spell> source) {
  const int most = most_mana(world);
  world.hero().mana = std::min(world.hero().mana + most * percent / 100, most);
  for (KnownSpell& known : world.hero().spells) {
    known.debt = known.spell == source ? known.debt : 0;
  }
}

}  // namespace gloam::rules
