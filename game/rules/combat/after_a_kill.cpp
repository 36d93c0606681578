#include "game/rules/combat/after_a_kill.hpp"

#include "game/rules/character/spellbook.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

void afflict_enemies(World& world, Point centre, int steps, Status status, int turns) {
  for (Handle handle = world.party_size(); turns > 0 && handle < world.floor().actors.size();
       ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.side == Side::dungeon &&
        steps_between(monster.at, centre) <= steps && world.senses().in_line.contains(monster.at)) {
      give_status(world, handle, status, turns);
    }
  }
}

// Her wardens may die far from her, since they come out to meet the player.
void wake_keeper(World& world, const Actor& dead) {
  constexpr int felt_steps = 14;
  const bool was_hers = dead.kind == content::Monster::ember_warden;
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.carries_ember && monster.is_alive() &&
        (was_hers || steps_between(monster.at, dead.at) <= felt_steps)) {
      alert(world, handle);
    }
  }
}

}  // namespace

void act_on_kill(World& world, const Actor& dead) {
  constexpr int turns_soaked = 6;
  const Actor& player = world.player();
  if (dead.side == Side::player || dead.is_conjured || !player.is_alive() ||
      !world.senses().in_line.contains(dead.at)) {
    return;
  }
  wake_keeper(world, dead);
  world.hero().oil += lantern_radius(world) > 0 ? player[Attribute::tallow] : 0;
  world.hero().gold += player[Attribute::plunder];
  if (player[Attribute::reaping] > 0) {
    inspire(world, 0, std::nullopt);
  }
  if (player[Attribute::momentum] > 0) {
    give_status(world, world.seat(), Status::hasted, player[Attribute::momentum]);
  }
  afflict_enemies(world, player.at, 3, Status::afraid, player[Attribute::rout]);
  if (dead.has(Status::chilled) || dead.has(Status::frozen)) {
    afflict_enemies(world, dead.at, 1, Status::frozen, player[Attribute::frost_burst]);
  }
  if (player[Attribute::spilling] > 0) {
    fill_flask(world);
    afflict_enemies(world, dead.at, 1, Status::wet, turns_soaked);
  }
}

}  // namespace gloam::rules
