#include "game/rules/state/world.hpp"

namespace gloam::rules {
namespace {

void deal_looks(Hero& hero, content::Category category, core::Stream& rolls) {
  core::FixedList<std::uint8_t, content::looks_per_category> unused;
  while (!unused.full()) {
    unused.push_back(static_cast<std::uint8_t>(unused.size()));
  }
  for (int item = 0; item < content::count_of<content::Item>; ++item) {
    if (about(static_cast<content::Item>(item)).category == category) {
      const int pick = rolls.below(unused.size());
      hero.looks[item] = unused[pick];
      unused.erase(pick);
    }
  }
}

}  // namespace

World::World(content::Mode game_mode, const core::Secret& world_secret,
             const core::Secret& action_secret)
    : mode(game_mode),
      world_key(world_secret),
      combat_rolls(action_secret, "combat"),
      mind_rolls(action_secret, "minds"),
      magic_rolls(action_secret, "magic") {
  core::Stream looks(action_secret, "looks");
  deal_looks(hero, content::Category::potion, looks);
  deal_looks(hero, content::Category::scroll, looks);
}

void World::meet(Actor& monster) {
  if (!monster.was_met) {
    monster.was_met = true;
    ++hero.monsters_met;
    report({.kind = EventKind::met, .subject = who_is(monster.kind)});
  }
}

Who World::who(Handle handle) {
  if (handle == player_handle) {
    return Who::player;
  }
  if (!senses.visible.contains(actor(handle).at)) {
    return Who::something;
  }
  // It may have come into sight since the player last looked around.
  meet(actor(handle));
  return who_is(actor(handle).kind);
}

ItemFace World::face(const Stack& stack) const {
  const int kind = content::index(stack.kind);
  const bool known = !is_consumable(stack.category()) || hero.identified[kind];
  return {.category = stack.category(),
          .known = known,
          .identity = known ? static_cast<std::uint8_t>(kind) : hero.looks[kind],
          .quality = stack.quality};
}

void World::report(Event event) {
  if (event.subject < Who::something || event.object < Who::something) {
    event.turn = turns;
    journal.record(event);
  }
}

void World::commemorate(Event event) {
  report(event);
  event.turn = turns;
  timeline.push_back(event);
}

void World::hash_into(core::Hasher& hasher) const {
  hasher.add(mode, turns, depth, fate.outcome, fate.blow);
  hasher.add(combat_rolls.position(), mind_rolls.position(), magic_rolls.position());
  hasher.add(hero.background, hero.veiled, hero.gold, hero.deepest, hero.monsters_met,
             hero.levels_slain, hero.pack, hero.kills, hero.identified, hero.looks);
  floor.hash_into(hasher);
  for (const StoredFloor& other : stored) {
    hasher.add(other.digest);
  }
  scheduler.hash_into(hasher);
  journal.hash_into(hasher);
  hasher.add_list(timeline);
}

}  // namespace gloam::rules
