#pragma once

#include "game/content/magic/skill.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Sums what the player is granted, and lists their spells, after any change of skill, people,
/// gear, sustained spell or demon.
void refresh_hero(World& world);

/// Returns the skills that were bought or are lent by gear.
ForEach<bool, content::Skill> skills_in_force(const Hero& hero);

/// The cost falls with the nodes owned in the skill's tree, and rises with those in the opposite
/// tree.
int cost_of(const Hero& hero, content::Skill skill);
Refusal why_not_learn(const Hero& hero, content::Skill skill);
Result learn_skill(World& world, int skill);

/// Takes a skill that no other rests on, and gives one at random that could be learned.
void swap_a_skill(World& world);
/// Changes the hero to another people at random. Known languages are kept.
void change_people(World& world);

}  // namespace gloam::rules
