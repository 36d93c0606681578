#include "game/rules/party/shared_clocks.hpp"

#include "game/rules/senses/awareness.hpp"
#include "game/rules/turns/arena.hpp"

namespace gloam::rules {
namespace {

/// This is further than any shot, spell or monster's sight, so nobody can touch what is frozen.
constexpr int steps_in_sight = 12;
/// A blast can reach this far round a corner.
constexpr int steps_round_a_corner = 3;

Seats members_near(const World& world, Point cell, Seats members) {
  Seats near;
  members.for_each([&](int seat) {
    const int steps = steps_between(world.actor(seat).at, cell);
    if (steps <= steps_round_a_corner ||
        (steps <= steps_in_sight && world.party[seat].senses.in_line.contains(cell))) {
      near |= Seats::of(seat);
    }
  });
  return near;
}

int nearest_member(const World& world, Point cell, Seats members) {
  int nearest = members.first();
  members.for_each([&](int seat) {
    if (steps_between(world.actor(seat).at, cell) < steps_between(world.actor(nearest).at, cell)) {
      nearest = seat;
    }
  });
  return nearest;
}

/// Returns the members whose time the monster keeps.
Seats timekeepers_of(const World& world, const Actor& monster, Seats members) {
  Seats keepers;
  if (monster.awareness != Awareness::asleep) {
    keepers = members_near(world, monster.at, members) |
              (monster.awareness == Awareness::hunting ? monster.engaged & members : Seats{});
  }
  return keepers.empty() ? Seats::of(nearest_member(world, monster.at, members)) : keepers;
}

}  // namespace

SharedClock clock_of(const World& world) {
  const Seats members = world.members_here();
  // A collapse, or a round in the pit, is one fight for the whole floor.
  if (!members.has_several() || world.place().role == content::Role::ascent || is_round_on(world)) {
    return {members, ~core::Scheduler::Running()};
  }
  std::array<Seats, most_actors> keepers{};
  for (Handle handle = 0; handle < world.floor().actors.size(); ++handle) {
    if (const Actor& actor = world.actor(handle); actor.is_alive()) {
      keepers[handle] = world.is_member(handle) ? members_near(world, actor.at, members)
                                                : timekeepers_of(world, actor, members);
    }
  }
  SharedClock clock{Seats::of(world.seat()), {}};
  for (Seats before; before != clock.members;) {
    before = clock.members;
    for (const Seats linked : keepers) {
      clock.members |= (linked & clock.members).empty() ? Seats{} : linked;
    }
  }
  if (clock.members == members) {
    return {members, ~core::Scheduler::Running()};
  }
  for (Handle handle = 0; handle < most_actors; ++handle) {
    clock.running[handle] = !(keepers[handle] & clock.members).empty();
  }
  clock.members.for_each([&](int seat) { clock.running.set(clock_handle(seat)); });
  return clock;
}

void note_engagements(World& world) {
  const Seats members = world.members_here();
  for (Handle handle = world.party_size();
       members.has_several() && handle < world.floor().actors.size(); ++handle) {
    Actor& monster = world.actor(handle);
    if (!monster.is_alive() || !monster.is_pursuing()) {
      continue;
    }
    const Seats near = members_near(world, monster.at, members);
    monster.engaged |= near;
    // A hunter that can get at nobody, such as an eel, holds nobody to its fight.
    bool is_a_threat = monster.engaged == near || near.empty();
    as_each(world, monster.engaged & members,
            [&] { is_a_threat = is_a_threat || could_attack(world, monster); });
    monster.engaged = is_a_threat ? monster.engaged : near;
  }
}

int member_in_mind(World& world, const Actor& monster, Seats members) {
  if (!members.has_several()) {
    return members.first();
  }
  Seats perceived;
  if (monster.side == Side::dungeon) {
    as_each(world, members, [&] {
      perceived |= perceives_player(world, monster) ? Seats::of(world.seat()) : Seats{};
    });
  }
  const Seats engaged =
      monster.awareness == Awareness::hunting ? monster.engaged & members : Seats{};
  return nearest_member(world, monster.at,
                        !perceived.empty() ? perceived
                        : !engaged.empty() ? engaged
                                           : members);
}

CellSet cells_nearest_player(const World& world) {
  const Seats members = world.members_here();
  CellSet cells = ~CellSet{};
  if (members.has_several()) {
    const Floor& floor = world.floor();
    (floor.map.fires().grown() | floor.surge).for_each([&](Point cell) {
      cells.set(cell, nearest_member(world, cell, members) == world.seat());
    });
  }
  return cells;
}

bool is_due(const World& world, int seat) {
  return world.is_standing(seat) && !world.body_of(seat).is_helpless() &&
         world.floors[world.party[seat].floor].scheduler.delay_of(seat) == 0;
}

}  // namespace gloam::rules
