#include "game/rules/actions/using.hpp"

#include "game/rules/actions/gear.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/shapes.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/awareness.hpp"

namespace gloam::rules {
namespace {

/// The player cannot aim an unknown item well, so it picks the nearest enemy that it can reach.
std::optional<Point> aim_unknown(const World& world, const content::Working& working,
                                 Point target) {
  const Point origin = world.player().at;
  if (why_not_aim(world, working, target) == Refusal::none &&
      (target != origin || !is_aimed(working.shape))) {
    return target;
  }
  std::optional<Point> nearest;
  for (const Handle handle : world.senses().in_view) {
    const Actor& monster = world.actor(handle);
    if (monster.side == Side::dungeon && why_not_aim(world, working, monster.at) == Refusal::none &&
        (!nearest || steps_between(origin, monster.at) < steps_between(origin, *nearest))) {
      nearest = monster.at;
    }
  }
  return nearest;
}

Refusal why_not_use(const World& world, const Stack& stack, Point target) {
  const content::Working& working = about(stack.kind).use;
  if (stack.category() == content::Category::wand && stack.charges == 0) {
    return Refusal::no_charges;
  }
  if (working.effects.empty()) {
    return Refusal::not_usable;
  }
  // Refusing an unknown item would tell what it is for free.
  if (!world.face(stack).known) {
    return Refusal::none;
  }
  return would_be_wasted(world, working) ? Refusal::would_be_wasted
                                         : why_not_aim(world, working, target);
}

}  // namespace

Result use_item(World& world, int slot, Point target) {
  Hero& hero = world.hero();
  if (!holds_item(hero, slot)) {
    return refused(Refusal::no_such_item);
  }
  Stack& stack = hero.pack[slot];
  if (is_gear(stack.category())) {
    return toggle_gear(world, slot);
  }
  if (const Refusal why = why_not_use(world, stack, target); why != Refusal::none) {
    return refused(why);
  }
  const content::ItemKind& kind = about(stack.kind);
  const bool was_known = world.face(stack).known;
  const auto aim = was_known ? target : aim_unknown(world, kind.use, target);
  const bool is_wand = kind.category == content::Category::wand;
  stack.charges = byte(stack.charges - (is_wand ? 1 : 0));
  Stack one = is_wand ? stack : take_one(hero, slot);
  ++hero.deeds.items_used;
  hero.items_used[content::index(kind.id)] = true;
  world.report({.item = world.face(one), .kind = EventKind::used});
  if (!was_known) {
    identify(hero, one);
    world.report({.item = world.face(one), .kind = EventKind::learned});
  }
  content::Working use = kind.use;
  // This makes an unknown potion or scroll worth trying in a fight, and not only in a quiet corner.
  const bool is_a_gamble = !was_known && !is_wand && is_hunted(world);
  if (is_a_gamble) {
    world.report({.kind = EventKind::gambled});

    for (content::Effect& effect : use.effects) {
      effect.amount *= 2;
    }
  }
  if (aim) {
    work(world, use,
         {.caster = world.seat(),
          .target = *aim,
          .power_percent = one.power_percent(),
          .language = kind.language});
  } else {
    world.report({.kind = EventKind::nothing_happened});
  }
  if (is_a_gamble && world.player().is_alive()) {
    refresh(world.player(), world.player()[Attribute::stamina] / 2);
  }
  return spent(ticks_per_turn);
}

Result throw_water(World& world, Point target) {
  if (world.hero().water == 0) {
    return refused(Refusal::flask_empty);
  }
  if (const Refusal why = why_not_aim(world, splash, target); why != Refusal::none) {
    return refused(why);
  }
  world.report({.amount = word(--world.hero().water), .kind = EventKind::threw_water});
  if (target == world.player().at) {
    // Players who douse themselves get wet, but keep the lantern lit.
    give_status(world, world.seat(), Status::wet, 8);
    if (world.floor().map[target] == Terrain::fire) {
      world.change_terrain(target, Terrain::ash);
    }
  } else {
    work(world, splash, {.caster = world.seat(), .target = target});
  }
  return spent(ticks_per_turn);
}

}  // namespace gloam::rules
