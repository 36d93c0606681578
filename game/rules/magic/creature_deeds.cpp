#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/core/random/pick.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::Deed;
using content::Effect;

/// Returns the damage.
int harm_by_magic(World& world, const Effect& effect, const Casting& casting, Handle target) {
  const Odds odds = odds_of(world, target, casting.scaled(effect.amount), effect.type);
  if (odds.percent == 0) {
    world.report({.kind = EventKind::passed_through}, casting.caster, target);
    return 0;
  }
  const int damage = after_resistance(world.actor(target),
                                      world.magic_rolls.dice(odds.dice, die_sides), effect.type);
  Event event{.amount = word(damage),
              .kind = EventKind::hurt,
              .detail = byte(Peril::item),
              .extra = byte(effect.type)};
  if (casting.spell) {
    event.kind = EventKind::harmed;
    event.detail = byte(*casting.spell);
    world.report(event, casting.caster, target);
    event.subject =
        world.is_member(casting.caster) ? Who::player : who_is(world.actor(casting.caster).kind);
    event.object = Who::player;
  } else {
    world.report(event, target);
  }
  wound(world, target, damage, effect.type, event);
  return damage;
}

void jump_at_random(World& world, Handle handle, bool is_far, int steps) {
  constexpr int least_teleport_steps = 16;
  const Actor& actor = world.actor(handle);
  const Map& map = world.floor().map;
  // The goal must be reachable on foot, so that nobody is stranded behind a chasm or a wall.
  const CellSet near =
      core::reachable(map.passable(), actor.at, is_far ? least_teleport_steps : steps);
  const CellSet free =
      (actor[Attribute::aquatic] > 0 ? map.water() - CellSet::of(world.player().at) : ~CellSet{}) &
      world.floor().free_cells() & (is_far ? core::reachable(map.passable(), actor.at) : near);
  const CellSet best = free - (is_far ? near | world.floor().vaults : CellSet::disc(actor.at, 2));
  if (!free.empty()) {
    world.report({.kind = EventKind::blinked}, handle);
    end_status(world, handle, Status::held);
    move_to(world, handle, pick_cell(best.empty() ? free : best, world.magic_rolls));
  }
}

void sway(World& world, const Effect& effect, const Casting& casting, Handle target) {
  Actor& monster = world.actor(target);
  if (world.is_member(target)) {
    // The player cannot be lulled or charmed, and is slowed or confused instead.
    give_status(world, target, effect.deed == Deed::lull ? Status::slowed : Status::confused, 4);
  } else if (monster[Attribute::fearless] > 0 || monster.side == Side::player ||
             (effect.deed == Deed::charm && monster.is_unique())) {
    world.report({.kind = EventKind::unmoved}, target);
  } else if (effect.deed == Deed::lull) {
    put_to_sleep(world, target);
    world.report({.kind = EventKind::fell_asleep}, target);
  } else if (world.actor(casting.caster).side == Side::player) {
    world.report({.kind = EventKind::joined}, target);
    alert(world, target);
    monster.side = Side::player;
    monster.engaged = Seats::of(world.seat());
    monster.poise = PreparedAttack::none;
    monster.lease = byte(std::clamp<int>(effect.amount, 1, 255));
  }
}

bool would_strand(const World& world, Handle mover, Handle other) {
  return world.is_member(mover) && !is_on_the_mainland(world.floor(), world.actor(other).at);
}

bool is_hostile(const Effect& effect) {
  return effect.deed == Deed::harm || effect.deed == Deed::leech || effect.deed == Deed::push ||
         effect.deed == Deed::pull ||
         (effect.deed == Deed::afflict && about(effect.status).harmful);
}

void restore(World& world, const Effect& effect, const Casting& casting, Handle target) {
  Actor& actor = world.actor(target);
  if (effect.deed == Deed::heal) {
    world.report(
        {.amount = word(heal(actor, casting.scaled(effect.amount))), .kind = EventKind::mended},
        casting.caster, target);
  } else if (effect.deed == Deed::refresh) {
    const int before = actor.stamina;
    refresh(actor, actor[Attribute::stamina] * effect.amount / 100);
    world.report({.amount = word(actor.stamina - before), .kind = EventKind::refreshed}, target);
  } else if (effect.deed == Deed::shield) {
    // Shields do not add up, or one could be piled high before a fight.
    actor.shield = std::min(actor.shield, actor[Attribute::shield]) + casting.scaled(effect.amount);
    world.report({.amount = word(casting.scaled(effect.amount)), .kind = EventKind::shielded},
                 target);
  } else if (world.is_member(target)) {
    const int before = world.hero().mana;
    inspire(world, effect.amount, casting.spell);
    world.report({.amount = word(world.hero().mana - before), .kind = EventKind::inspired});
  }
}

}  // namespace

void work_on_creature(World& world, const Effect& effect, const Casting& casting, Handle target) {
  const Viewpoint viewpoint(world, target);

  Actor& caster = world.actor(casting.caster);
  if (is_hostile(effect) && target != casting.caster) {
    open_hostilities(world, casting.caster, target);
  }
  switch (effect.deed) {
    case Deed::harm:
      harm_by_magic(world, effect, casting, target);
      break;
    case Deed::leech:
      refresh(caster, harm_by_magic(world, effect, casting, target) / 2);
      break;
    case Deed::strike:
      attack(world, casting.caster, target,
             odds_of_sure_blow(world, casting.caster, target, effect.amount));
      break;
    case Deed::afflict:
      give_status(world, target, effect.status, effect.amount);
      break;
    case Deed::cure:
      end_harmful_statuses(world, target);
      break;
    case Deed::push:
    case Deed::pull:
      push(world, target, caster.at, effect.deed == Deed::push ? effect.amount : -effect.amount);
      break;
    case Deed::swap:
      if (caster.is_alive() && can_stand(world.floor().map, caster, world.actor(target).at) &&
          can_stand(world.floor().map, world.actor(target), caster.at) &&
          !would_strand(world, casting.caster, target) &&
          !would_strand(world, target, casting.caster)) {
        change_places(world, casting.caster, target);
      }
      break;
    case Deed::blink:
    case Deed::teleport:
      jump_at_random(world, target, effect.deed == Deed::teleport, effect.amount);
      break;
    case Deed::lull:
    case Deed::charm:
      sway(world, effect, casting, target);
      break;
    default:
      restore(world, effect, casting, target);
  }
}

}  // namespace gloam::rules
