#pragma once

#include "game/content/magic/skill.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Sums what the player is granted, and lists their spells, after any change of skill, people,
/// gear, sustained spell or demon.
void refresh_hero(World& world);

/// Bought, or lent by gear.
ForEach<bool, content::Skill> skills_in_force(const Hero& hero);

/// Cheaper for each few nodes owned in its tree, and dearer for those in the opposite one.
int cost_of(const Hero& hero, content::Skill skill);
Refusal why_not_learn(const Hero& hero, content::Skill skill);
Result learn_skill(World& world, int skill);

/// Takes a skill that no other rests on, and gives one at random that could be learned.
void swap_a_skill(World& world);
/// To another at random. The languages stay.
void change_people(World& world);

}  // namespace gloam::rules
