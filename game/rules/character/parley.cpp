#include "game/rules/character/parley.hpp"

#include <algorithm>

#include "game/rules/character/languages.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sound.hpp"

namespace gloam::rules {
namespace {

constexpr int speaking_steps = 6;

void talk_round(World& world, const Parley& words) {
  constexpr int turns_of_fright = 8;
  constexpr int turns_of_service = 30;
  Actor& listener = world.actor(words.listener);
  if (words.speech == Speech::parley) {
    put_to_sleep(world, words.listener);
  } else if (words.speech == Speech::command) {
    alert(world, words.listener);
    listener.side = Side::player;
    listener.engaged = Seats::of(world.seat());
    listener.poise = PreparedAttack::none;
    listener.lease = turns_of_service;
  } else {
    for (const Handle handle : world.senses().in_view) {
      const Actor& other = world.actor(handle);
      if (other.side == Side::dungeon && other.is_alive() &&
          about(other.kind).language == about(listener.kind).language) {
        give_status(world, handle, Status::afraid, turns_of_fright);
      }
    }
  }
}

}  // namespace

std::optional<Parley> next_parley(const World& world) {
  constexpr int least_knowledge = 15;
  constexpr int commanding = 90;
  // Word gets round a floor.
  constexpr int wariness = 20;
  std::optional<Parley> nearest;
  int most_steps = speaking_steps;
  for (const Handle handle : world.senses().in_view) {
    const Actor& monster = world.actor(handle);
    const auto language = about(monster.kind).language;
    const int steps = steps_between(monster.at, world.player().at);
    const int known = language ? knowledge_of(world, language) : 0;
    if (known < least_knowledge || steps > most_steps || monster.side == Side::player ||
        monster.was_addressed || monster.is_unique() || monster.awareness == Awareness::asleep) {
      continue;
    }
    const bool can_be_bluffed = known >= content::fluent && monster[Attribute::fearless] <= 0;
    nearest = {handle,
               known >= commanding ? Speech::command
               : can_be_bluffed    ? Speech::bluff
                                   : Speech::parley,
               std::max(35 + known / 2 - wariness * world.hero().foes_talked_round, 5)};
    most_steps = steps - 1;
  }
  return nearest;
}

Result parley(World& world) {
  constexpr int points_for_trying = 3;
  const auto words = next_parley(world);
  if (!words || world.player().has(Status::silenced)) {
    return refused(words ? Refusal::silenced : Refusal::nobody_listens);
  }
  Actor& listener = world.actor(words->listener);
  listener.was_addressed = true;
  const bool works = world.mind_rolls.percent(words->percent);
  world.report({.kind = EventKind::parleyed,
                .detail = byte(words->speech),
                .extra = byte(works),
                .chance = byte(words->percent)},
               world.seat(), words->listener);
  teach(world, *about(listener.kind).language, points_for_trying);
  if (works) {
    ++world.hero().foes_talked_round;
    ++world.hero().deeds.parleys_won;
    talk_round(world, *words);
  } else {
    alert(world, words->listener);
    make_noise(world, world.player().at, speaking_steps);
  }
  return spent(ticks_per_turn);
}

}  // namespace gloam::rules
