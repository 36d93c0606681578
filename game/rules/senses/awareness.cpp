#include "game/rules/senses/awareness.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

bool stands_out_to(const World& world, const Actor& monster) {
  return monster[Attribute::dark_sight] > 0 || is_lit(world, world.player().at);
}

}  // namespace

bool perceives_player(const World& world, const Actor& monster) {
  if (!world.senses.in_line.contains(monster.at) ||
      (lantern_radius(world) == 0 &&
       about(monster.kind).tactics.contains(content::Tactic::seek_light))) {
    return false;
  }
  const Actor& player = world.player();
  const int base = stands_out_to(world, monster) ? std::max(lantern_radius(world) + 2, 6) : 2;
  return steps_between(monster.at, player.at) <= std::max(base + player[Attribute::noise], 1);
}

int notice_chance(const World& world, const Actor& monster) {
  const int base = stands_out_to(world, monster) ? 30 : 15;
  const int asleep = base + 5 * world.player()[Attribute::noise];
  return std::min(monster.awareness == Awareness::asleep ? asleep : 3 * asleep, 100);
}

void alert(World& world, Handle handle) {
  constexpr int usual_memory = 12;
  Actor& monster = world.actor(handle);
  monster.memory = static_cast<std::uint8_t>(usual_memory + monster[Attribute::scent]);
  if (monster.awareness != Awareness::hunting) {
    monster.awareness = Awareness::hunting;
    // Coming to its senses takes an action, so the player always gets to answer.
    world.scheduler.schedule(handle, ticks_per_turn);
  }
}

void put_to_sleep(World& world, Handle handle) {
  Actor& monster = world.actor(handle);
  monster.awareness = Awareness::asleep;
  monster.poised = false;
  world.scheduler.remove(handle);
}

void risk_notice(World& world) {
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.awareness != Awareness::hunting &&
        perceives_player(world, monster) &&
        world.mind_rolls.percent(notice_chance(world, monster))) {
      alert(world, handle);
      world.report({.kind = EventKind::noticed, .subject = world.who(handle)});
    }
  }
}

void make_noise(World& world, Point source, int steps) {
  const CellSet heard = core::reachable(world.floor.map.passable(), source, steps);
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    if (world.actor(handle).is_alive() && heard.contains(world.actor(handle).at)) {
      alert(world, handle);
    }
  }
}

bool is_hunted(const World& world) {
  const Map& map = world.floor.map;
  const Point at = world.player().at;
  return std::ranges::any_of(world.floor.actors, [&](const Actor& monster) {
    if (!monster.is_pursuing() || !monster.is_alive()) {
      return false;
    }
    // Floors are connected, so whoever opens doors can always come.
    return monster[Attribute::hands] > 0 || steps_between(monster.at, at) == 1 ||
           !core::first_steps(map.passable() - map.opaque(), at, CellSet::of(monster.at)).empty();
  });
}

}  // namespace gloam::rules
