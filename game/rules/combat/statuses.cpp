#include "game/rules/combat/statuses.hpp"

#include <algorithm>

#include "game/rules/combat/harm.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::DamageType;

bool robs_of_turns(Status status) { return about(status).helpless || status == Status::held; }

/// These statuses get no message, because they come and go with every puddle and web.
bool has_no_message(Status status) { return status == Status::wet || status == Status::steadied; }

bool is_proof_against(const Actor& actor, Status status) {
  switch (status) {
    case Status::burning:
      return actor.has(Status::wet) || actor[Attribute::resist_fire] >= 75;
    case Status::poisoned:
      return actor[Attribute::resist_poison] >= 75;
    case Status::chilled:
    case Status::frozen:
      return actor[Attribute::resist_frost] >= 75 ||
             (status == Status::frozen && (actor.has(Status::steadied) || actor.has(status)));
    case Status::afraid:
      return actor[Attribute::fearless] > 0;
    case Status::doused:
      return actor[Attribute::light] <= 0 && !actor.has(status);
    case Status::wet:
      return actor[Attribute::aquatic] > 0;
    default:
      return robs_of_turns(status) && (actor.has(Status::steadied) || actor.has(status));
  }
}

void end_what_it_meets(World& world, Handle handle, Status status) {
  if (status == Status::wet || status == Status::chilled || status == Status::frozen) {
    end_status(world, handle, Status::burning);
  } else if (status == Status::burning) {
    end_status(world, handle, Status::chilled);
    end_status(world, handle, Status::doused);
  } else if (status == Status::hasted || status == Status::slowed) {
    end_status(world, handle, status == Status::hasted ? Status::slowed : Status::hasted);
  }
}

void run_down(World& world, Handle handle, Status status) {
  Actor& actor = world.actor(handle);
  const content::StatusKind& kind = about(status);
  if (kind.damage_percent > 0) {
    // A unique takes a smaller share, or its large reserves would make statuses better than any
    // weapon.
    const int share = actor.most_vitality() * kind.damage_percent / (actor.is_unique() ? 250 : 100);
    const Event cause{
        .kind = EventKind::succumbed, .subject = world.who(handle), .detail = byte(status)};
    wound(world, handle, after_resistance(actor, std::max(share, 1), kind.damage_type),
          DamageType::physical, cause);
    if (!actor.is_alive()) {
      if (world.is_member(handle)) {
        world.report(cause);
      }
      return;
    }
  }
  std::uint8_t& left = actor.status_turns[content::index(status)];
  const int spent_turns = status == Status::bleeding && !actor.has_moved ? 2 : 1;
  if (left > spent_turns) {
    left -= spent_turns;
  } else if (status != Status::floating || is_on_the_mainland(world.floor(), actor.at)) {
    end_status(world, handle, status);
  }
}

}  // namespace

void refresh_attributes(World& world, Handle handle) {
  Actor& actor = world.actor(handle);
  const int old_speed = actor.speed();
  const int old_shield = actor[Attribute::shield];
  actor.attributes =
      world.is_member(handle) ? world.party[handle].attributes : world.attributes_of(actor);
  actor.has_statuses = false;
  for (const Status status : content::all<Status>) {
    if (actor.has(status)) {
      actor.attributes.add(about(status).grants);
      actor.has_statuses = true;
    }
  }
  if (actor[Attribute::shield] < old_shield) {
    actor.shield = std::min(actor.shield, std::max(actor[Attribute::shield], 0));
  }
  actor.stamina = std::min(actor.stamina, actor[Attribute::stamina]);
  actor.health = std::min(actor.health, actor[Attribute::health]);
  world.scheduler().rescale(handle, old_speed, actor.speed());
}

void give_status(World& world, Handle handle, Status status, int turns) {
  constexpr int longest_helplessness = 2;
  Actor& actor = world.actor(handle);
  if (!actor.is_alive() || turns <= 0 || is_proof_against(actor, status)) {
    return;
  }
  if (about(status).helpless) {
    turns = world.is_member(handle) || actor.is_unique() ? std::min(turns, longest_helplessness)
                                                         : turns;
    actor.poise = PreparedAttack::none;
  }
  end_what_it_meets(world, handle, status);
  std::uint8_t& left = actor.status_turns[content::index(status)];
  const bool is_new = left == 0;
  left = std::max(left, byte(std::min(turns, 255)));
  actor.has_fought = actor.has_fought && status != Status::hidden;
  if (is_new) {
    if (!has_no_message(status)) {
      world.report({.kind = EventKind::status_began, .detail = byte(status)}, handle);
    }
    const int old_shield = actor[Attribute::shield];
    refresh_attributes(world, handle);
    actor.shield += actor[Attribute::shield] - old_shield;
  }
}

void end_status(World& world, Handle handle, Status status) {
  constexpr int steady_turns = 4;
  Actor& actor = world.actor(handle);
  if (!actor.has(status)) {
    return;
  }
  actor.status_turns[content::index(status)] = 0;
  if (robs_of_turns(status)) {
    actor.status_turns[content::index(Status::steadied)] = steady_turns;
  }
  refresh_attributes(world, handle);
  if (world.is_member(handle) && !has_no_message(status)) {
    const Viewpoint viewpoint(world, handle);
    world.report({.kind = EventKind::status_ended, .detail = byte(status)});
  }
}

void end_harmful_statuses(World& world, Handle handle) {
  for (const Status status : content::all<Status>) {
    if (about(status).harmful && status != Status::starving && status != Status::parched) {
      end_status(world, handle, status);
    }
  }
}

void apply_element_to_statuses(World& world, Handle handle, DamageType type) {
  constexpr int frozen_turns = 4;
  const Actor& actor = world.actor(handle);
  if (!actor.has_statuses) {
    return;
  }
  if (type == DamageType::fire) {
    for (const Status status : {Status::frozen, Status::chilled, Status::held}) {
      end_status(world, handle, status);
    }
  } else if (type == DamageType::frost) {
    end_status(world, handle, Status::burning);
    if (actor.has(Status::wet)) {
      end_status(world, handle, Status::wet);
      give_status(world, handle, Status::frozen, frozen_turns);
    }
  }
}

void count_down_statuses(World& world, Handle handle) {
  const Actor& actor = world.actor(handle);
  for (const Status status : content::all<Status>) {
    if (actor.has(status) && actor.is_alive()) {
      run_down(world, handle, status);
    }
  }
}

}  // namespace gloam::rules
