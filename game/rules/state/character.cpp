#include "game/rules/state/character.hpp"

namespace gloam::rules {
namespace {

void hash_hero(const Hero& hero, core::Hasher& hasher) {
  hasher.add(hero.background, hero.people, hero.veiled, hero.has_ember, hero.order, hero.gathers,
             hero.gold, hero.points, hero.mana, hero.food, hero.water, hero.thirst, hero.oil,
             hero.dread, hero.has_waited, hero.has_cheated_death, hero.foes_talked_round,
             hero.shades_raised, hero.furthest_stage, hero.deepest, hero.rounds_won,
             hero.monsters_met, hero.deeds, hero.demon, hero.demon_patience, hero.demon_floors,
             hero.pack, hero.skills, hero.languages, hero.phrases_heard, hero.kills, hero.met,
             hero.overcome, hero.identified, hero.looks);
  hasher.add_list(hero.lost_lanterns);
  hasher.add_list(hero.spells);
  hasher.add_list(hero.bounties);
}

}  // namespace

void Character::hash_into(core::Hasher& hasher) const {
  hasher.add(floor, turns, clock_turns, floor_turns, fate.outcome, fate.blow, lanterns_borne,
             times_brought_back, rounds_missed, displaced_by, scent, timeline.size());
  hash_hero(hero, hasher);
  if (absent) {
    hasher.add(*absent);
  }
  journal.hash_into(hasher);
}

}  // namespace gloam::rules
