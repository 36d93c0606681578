#include "game/rules/character/skills.hpp"

#include <algorithm>

#include "game/core/random/pick.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::Skill;
using SkillList = core::FixedList<Skill, content::count_of<Skill>>;

bool owns(const Hero& hero, Skill skill) { return hero.skills[content::index(skill)]; }

int nodes_in(const Hero& hero, content::School school) {
  return static_cast<int>(std::ranges::count_if(content::all<Skill>, [&](Skill skill) {
    return owns(hero, skill) && about(skill).school == school;
  }));
}

bool is_within_reach(const Hero& hero, Skill skill) {
  const auto& needs = about(skill).needs;
  return needs.empty() ||
         std::ranges::any_of(needs, [&](Skill earlier) { return owns(hero, earlier); });
}

int spells_learned(const Hero& hero) {
  return static_cast<int>(std::ranges::count_if(
      content::all<Skill>, [&](Skill skill) { return owns(hero, skill) && about(skill).teaches; }));
}

bool has_capstone(const Hero& hero) {
  return std::ranges::any_of(content::all<Skill>, [&](Skill skill) {
    return owns(hero, skill) && about(skill).is_capstone();
  });
}

bool does_its_work(const Hero& hero, const Stack& stack) {
  return stack.worn && (hero.demon.strength == 0 || shape_of(hero.demon).displaces != stack.slot());
}

content::Attributes sum_grants(const Hero& hero, int times_brought_back) {
  content::Attributes sum;
  sum.add(content::base_grants);
  sum.add(Attribute::hands, 1);
  sum.add(about(hero.background).grants);
  sum.add(about(hero.people).grants);
  const auto in_force = skills_in_force(hero);
  for (const Skill skill : content::all<Skill>) {
    if (in_force[content::index(skill)]) {
      sum.add(about(skill).grants);
      sum.add(about(about(skill).school).per_node, owns(hero, skill) ? 1 : 0);
    }
  }
  for (const Stack& stack : hero.pack) {
    if (does_its_work(hero, stack)) {
      sum.add(attributes_of(stack));
    }
  }
  for (const KnownSpell& known : hero.spells) {
    sum.add(about(known.spell).sustains, known.sustained ? 1 : 0);
  }
  if (hero.demon.strength > 0) {
    sum.add(attributes_of(hero.demon));
  }
  constexpr int price_of_an_offering = 8;
  sum.add(Attribute::health,
          sum[Attribute::weavers_favour] > 0 ? 0 : -price_of_an_offering * hero.deeds.offerings);
  for (int time = 0; time < times_brought_back; ++time) {
    sum.add(Attribute::health, -sum[Attribute::health] / 5);
  }
  // However many curses are worn, the player keeps a little health and stamina.
  for (const Attribute layer : {Attribute::health, Attribute::stamina}) {
    sum.add(layer, std::max(5 - sum[layer], 0));
  }
  return sum;
}

}  // namespace

ForEach<bool, Skill> skills_in_force(const Hero& hero) {
  ForEach<bool, Skill> skills = hero.skills;
  for (const Stack& stack : hero.pack) {
    if (const auto lent = does_its_work(hero, stack) ? skill_lent_by(stack) : std::nullopt) {
      skills[content::index(*lent)] = true;
    }
  }
  return skills;
}

void refresh_hero(World& world) {
  const bool was_flying = world.player()[Attribute::flying] > 0;
  list_spells(world.hero());
  world.character().attributes = sum_grants(world.hero(), world.character().times_brought_back);
  refresh_attributes(world, world.seat());
  world.hero().mana = std::min(world.hero().mana, most_mana(world));
  // A player who loses flight away from the mainland floats until there is ground to walk on.
  if (was_flying && world.player()[Attribute::flying] <= 0 &&
      !is_on_the_mainland(world.floor(), world.player().at)) {
    give_status(world, world.seat(), Status::floating, 1);
  }
}

int cost_of(const Hero& hero, Skill skill) {
  constexpr int nodes_per_discount = 4;
  constexpr int nodes_per_surcharge = 3;
  constexpr int spells_per_surcharge = 2;
  const content::SkillKind& kind = about(skill);
  const int crowding = kind.teaches ? spells_learned(hero) / spells_per_surcharge : 0;
  return std::max(kind.cost + hero.skill_premiums[content::index(skill)] + crowding -
                      nodes_in(hero, kind.school) / nodes_per_discount +
                      nodes_in(hero, about(kind.school).opposite) / nodes_per_surcharge,
                  1);
}

Refusal why_not_learn(const Hero& hero, Skill skill) {
  if (owns(hero, skill)) {
    return Refusal::already_known;
  }
  if (about(skill).is_capstone() && has_capstone(hero)) {
    return Refusal::has_capstone;
  }
  if (!is_within_reach(hero, skill)) {
    return Refusal::needs_earlier_skill;
  }
  return cost_of(hero, skill) > hero.points ? Refusal::too_few_points : Refusal::none;
}

Result learn_skill(World& world, int skill) {
  if (skill < 0 || skill >= content::count_of<Skill>) {
    return refused(Refusal::unable);
  }
  Hero& hero = world.hero();
  if (const Refusal why = why_not_learn(hero, static_cast<Skill>(skill)); why != Refusal::none) {
    return refused(why);
  }
  Actor& player = world.player();
  const content::Attributes before = player.attributes;
  const int spells_before = hero.spells.size();
  hero.points -= cost_of(hero, static_cast<Skill>(skill));
  hero.skills[skill] = true;
  refresh_hero(world);
  // New health, stamina and mana come full, so that learning a skill never calls for a rest.
  player.health += std::max(player[Attribute::health] - before[Attribute::health], 0);
  player.stamina += std::max(player[Attribute::stamina] - before[Attribute::stamina], 0);
  hero.mana = std::min(hero.mana + std::max(player[Attribute::mana] - before[Attribute::mana], 0),
                       most_mana(world));
  for (int slot = spells_before; slot < hero.spells.size(); ++slot) {
    hero.spells[slot].debt = 0;
  }
  world.report({.kind = EventKind::learned_skill, .detail = byte(skill)});
  return spent(0);
}

void swap_a_skill(World& world) {
  Hero& hero = world.hero();
  SkillList leaves;
  for (const Skill skill : content::all<Skill>) {
    if (owns(hero, skill) && std::ranges::none_of(content::all<Skill>, [&](Skill later) {
          return owns(hero, later) && about(later).needs.contains(skill);
        })) {
      leaves.push_back(skill);
    }
  }
  if (leaves.empty()) {
    return;
  }
  const Skill lost = pick_one(leaves, world.magic_rolls);
  hero.skills[content::index(lost)] = false;
  SkillList open;
  for (const Skill skill : content::all<Skill>) {
    if (skill != lost && !owns(hero, skill) && is_within_reach(hero, skill) &&
        !(about(skill).is_capstone() && has_capstone(hero))) {
      open.push_back(skill);
    }
  }
  const Skill gained = open.empty() ? lost : pick_one(open, world.magic_rolls);
  hero.skills[content::index(gained)] = true;
  refresh_hero(world);
  world.report({.kind = EventKind::lost_skill, .detail = byte(lost)});
  world.report({.kind = EventKind::learned_skill, .detail = byte(gained)});
}

void change_people(World& world) {
  constexpr int peoples = content::count_of<content::People>;
  const int next =
      (content::index(world.hero().people) + world.magic_rolls.between(1, peoples - 1)) % peoples;
  world.hero().people = static_cast<content::People>(next);
  refresh_hero(world);
  world.report_to_timeline({.kind = EventKind::changed_people, .detail = byte(next)});
}

}  // namespace gloam::rules
