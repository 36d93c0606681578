#include "game/rules/senses/sound.hpp"

#include "game/core/paths/flood.hpp"
#include "game/rules/senses/awareness.hpp"

namespace gloam::rules {
namespace {

template <typename Visit>
void for_each_listener(World& world, const CellSet& heard, Visit visit) {
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (heard.contains(monster.at) && monster.is_alive() && monster.side == Side::dungeon) {
      visit(handle, monster);
    }
  }
}

}  // namespace

CellSet earshot(const Map& map, Point source, int steps) {
  const CellSet air = map.passable() | map.gaps();
  return core::reachable(air - map.shut_doors(), source, steps) |
         core::reachable(air, source, steps / 2);
}

void make_noise(World& world, Point source, int steps) {
  if (steps <= 0) {
    return;
  }
  for_each_listener(world, earshot(world.floor().map, source, steps),
                    [&](Handle handle, const Actor& monster) {
                      if (monster.awareness != Awareness::asleep ||
                          2 * steps_between(monster.at, source) <= steps + 1) {
                        send_to_look(world, handle, source);
                      }
                    });
}

void raise_alarm(World& world, Point source) {
  for_each_listener(world, earshot(world.floor().map, source, alarm_steps),
                    [&](Handle handle, const Actor&) { alert(world, handle); });
}

void make_step_noise(World& world) {
  constexpr int faintest_heard = 3;
  const Actor& player = world.player();
  const int ground = player[Attribute::flying] > 0 ? -1 : about(world.floor().map[player.at]).noise;
  if (const int steps = ground + player[Attribute::noise]; ground >= 0 && steps >= faintest_heard) {
    make_noise(world, player.at, steps);
  }
}

}  // namespace gloam::rules
