#include "game/rules/combat/statuses.hpp"

#include <algorithm>

#include "game/rules/combat/harm.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

content::Attributes hero_attributes(const World& world) {
  content::Attributes sum;
  sum.add(about(world.hero.background).grants);
  sum.add(Attribute::hands, 1);
  sum.add(about(world.mode).growth, std::max(world.hero.deepest - 1, 0));
  for (const Stack& stack : world.hero.pack) {
    if (stack.worn) {
      sum.add(attributes_of(stack.kind, stack.quality));
    }
  }
  return sum;
}

Event status_event(EventKind kind, Who subject, Status status) {
  return {.kind = kind, .subject = subject, .detail = static_cast<std::uint8_t>(status)};
}

void run_down(World& world, Handle handle, Status status) {
  Actor& actor = world.actor(handle);
  const content::StatusKind& kind = about(status);
  absorb(actor, after_resistance(actor, kind.damage_each_turn, kind.damage_type));
  if (!actor.is_alive()) {
    const Event blow = status_event(EventKind::succumbed, world.who(handle), status);
    world.report(blow);
    die(world, handle, blow);
  } else if (actor.status_turns[content::index(status)] == 1) {
    end_status(world, handle, status);
  } else {
    --actor.status_turns[content::index(status)];
  }
}

void recover(World& world, Handle handle) {
  constexpr int turns_per_shield = 2;
  constexpr int turns_to_full_stamina = 25;
  Actor& actor = world.actor(handle);
  const bool is_player = handle == player_handle;
  if (actor.shield < actor[Attribute::shield] &&
      world.scheduler.now() / ticks_per_turn % turns_per_shield == 0 &&
      (!is_player || lantern_radius(world) > 0)) {
    ++actor.shield;
  }
  const int most = actor[Attribute::stamina];
  if (actor.stamina < most && !actor.has(Status::poisoned) && !actor.has(Status::burning) &&
      (is_player ? !is_hunted(world) : actor.awareness != Awareness::hunting)) {
    actor.stamina = std::min(actor.stamina + 1 + most / turns_to_full_stamina, most);
  }
}

}  // namespace

void refresh_attributes(World& world, Handle handle) {
  Actor& actor = world.actor(handle);
  const int old_speed = actor.speed();
  actor.attributes =
      handle == player_handle ? hero_attributes(world) : attributes_at(actor.kind, actor.level);
  for (int index = 0; index < content::count_of<Status>; ++index) {
    if (actor.status_turns[index] > 0) {
      actor.attributes.add(about(static_cast<Status>(index)).grants);
    }
  }
  actor.shield = std::min(actor.shield, actor[Attribute::shield]);
  actor.stamina = std::min(actor.stamina, actor[Attribute::stamina]);
  world.scheduler.rescale(handle, old_speed, actor.speed());
}

void give_status(World& world, Handle handle, Status status, int turns) {
  Actor& actor = world.actor(handle);
  std::uint8_t& left = actor.status_turns[content::index(status)];
  const bool is_new = left == 0;
  left = std::max(left, static_cast<std::uint8_t>(turns));
  if (is_new) {
    world.report(status_event(EventKind::status_began, world.who(handle), status));
    const int old_shield = actor[Attribute::shield];
    refresh_attributes(world, handle);
    actor.shield += actor[Attribute::shield] - old_shield;
  }
}

void end_status(World& world, Handle handle, Status status) {
  world.actor(handle).status_turns[content::index(status)] = 0;
  refresh_attributes(world, handle);
  if (handle == player_handle) {
    world.report(status_event(EventKind::status_ended, Who::player, status));
  }
}

void strike_clock(World& world) {
  for (Handle handle = 0; handle < world.floor.actors.size() && !world.is_over(); ++handle) {
    const Actor& actor = world.actor(handle);
    if (!actor.is_alive()) {
      continue;
    }
    recover(world, handle);
    if (actor.status_turns == decltype(actor.status_turns){}) {
      continue;
    }
    for (int index = 0; index < content::count_of<Status> && actor.is_alive(); ++index) {
      if (actor.status_turns[index] > 0) {
        run_down(world, handle, static_cast<Status>(index));
      }
    }
  }
}

}  // namespace gloam::rules
