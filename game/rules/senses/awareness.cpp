#include "game/rules/senses/awareness.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/minds/paths.hpp"
#include "game/rules/party/shared_clocks.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

using content::Tactic;

bool stands_out_to(const World& world, const Actor& monster) {
  const Actor& player = world.player();
  return monster[Attribute::dark_sight] > 0 ||
         (player[Attribute::cold_light] > 0 ? world.senses().fixed_light.contains(player.at)
                                            : is_lit(world, player.at));
}

bool takes_no_interest(const World& world, const Actor& monster) {
  const Point player = world.player().at;
  if (monster.has(Tactic::seek_light) && lantern_radius(world) == 0) {
    return true;
  }
  if (monster.has(Tactic::shun_light) && is_lit(world, player)) {
    return steps_between(monster.at, player) > 1;
  }
  return monster.has(Tactic::guard_post) && monster.vitality() == 100 &&
         steps_between(monster.post, player) > post_radius + 1;
}

}  // namespace

bool could_attack(const World& world, const Actor& monster) {
  const Point player = world.player().at;
  const int steps = steps_between(monster.at, player);
  const bool is_ranged = monster.has(Tactic::shoot) || monster.has(Tactic::cast);
  if (steps <= 1 || (is_ranged && steps <= content::monster_range &&
                     world.senses().in_line.contains(monster.at))) {
    return true;
  }
  if (monster[Attribute::rooted] > 0 && !monster.has(Status::held)) {
    return false;
  }
  return !core::first_steps(open_to(world.floor().map, monster), monster.at, CellSet::of(player))
              .empty();
}

bool perceives_player(const World& world, const Actor& monster) {
  if (!world.senses().in_line.contains(monster.at)) {
    return false;
  }
  const Actor& player = world.player();
  const int radius = monster.sight_radius();
  const int sight =
      stands_out_to(world, monster) ? radius + std::max(lantern_radius(world) - 2, 2) : radius / 2;
  const int range = player.is_concealed() || monster.has(Status::blinded)
                        ? 1
                        : std::max(sight + player[Attribute::noise] / 2, 1);
  return steps_between(monster.at, player.at) <= range && !takes_no_interest(world, monster);
}

int notice_chance(const World& world, const Actor& monster) {
  if (monster.side == Side::player || !perceives_player(world, monster)) {
    return 0;
  }
  const int base = stands_out_to(world, monster) && !world.player().is_concealed() ? 24 : 12;
  const int asleep =
      std::max(base + 3 * (world.player()[Attribute::noise] + monster[Attribute::alertness]), 4);
  return std::min(monster.awareness == Awareness::asleep ? asleep : 3 * asleep, 100);
}

int span_of_memory(const Actor& monster) { return monster[Attribute::scent] > 0 ? 40 : 14; }

void alert(World& world, Handle handle) {
  Actor& monster = world.actor(handle);
  monster.memory = byte(span_of_memory(monster));
  monster.goal = world.player().at;
  monster.has_hunted = true;
  monster.engaged = Seats::of(world.seat()) |
                    (monster.awareness == Awareness::hunting ? monster.engaged : Seats{});
  if (monster.awareness != Awareness::hunting) {
    monster.awareness = Awareness::hunting;
    monster.waited = 0;
    // A monster takes a turn to react, so the player always gets to act first.
    world.scheduler().schedule(handle, ticks_per_turn);
  }
}

void send_to_look(World& world, Handle handle, Point place) {
  constexpr int span_of_search = 20;
  Actor& monster = world.actor(handle);
  if (monster.side == Side::player || monster.is_lurking()) {
    return;
  }
  monster.goal = place;
  if (monster.awareness == Awareness::hunting) {
    return;
  }
  monster.memory = span_of_search;
  if (monster.awareness != Awareness::searching) {
    monster.awareness = Awareness::searching;
    world.scheduler().schedule(handle, ticks_per_turn);
    world.report({.kind = EventKind::heard}, handle);
  }
}

void put_to_sleep(World& world, Handle handle) {
  Actor& monster = world.actor(handle);
  monster.awareness = Awareness::asleep;
  monster.poise = PreparedAttack::none;
  world.scheduler().remove(handle);
}

void roll_for_notice(World& world) {
  const auto& actors = world.floor().actors;
  const CellSet& in_line = world.senses().in_line;
  for (Handle handle = world.party_size(); handle < actors.size(); ++handle) {
    const Actor& monster = actors[handle];
    if (monster.awareness == Awareness::hunting || !in_line.contains(monster.at) ||
        !monster.is_alive()) {
      continue;
    }
    const int chance = notice_chance(world, monster);
    if (chance > 0 && world.mind_rolls.percent(chance)) {
      const bool is_first_time = !monster.has_hunted;
      alert(world, handle);
      world.report({.kind = EventKind::noticed}, handle);
      if (is_first_time) {
        speak_on_sight(world, handle);
      }
    }
  }
}

bool is_hunted(const World& world) {
  return std::ranges::any_of(world.floor().actors, [&](const Actor& monster) {
    return monster.is_pursuing() && monster.is_alive() &&
           clock_of(world).running[world.handle_of(monster)] && could_attack(world, monster);
  });
}

}  // namespace gloam::rules
