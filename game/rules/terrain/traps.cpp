#include "game/rules/terrain/traps.hpp"

#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/sound.hpp"
#include "game/rules/terrain/elements.hpp"

namespace gloam::rules {

void spring_trap(World& world, Handle handle) {
  const Point at = world.actor(handle).at;
  const Terrain trap = world.floor().map[at];
  const CellSet around = CellSet::disc(at, trap == Terrain::gust_trap ? 3 : 1);
  world.change_terrain(at, Terrain::floor);
  world.report({.kind = EventKind::sprang_trap, .detail = byte(trap)}, handle);
  switch (trap) {
    case Terrain::spike_trap:
      hurt_by_peril(world, handle, Peril::trap, world.is_member(handle) ? 15 : 35);
      give_status(world, handle, Status::bleeding, 4);
      break;
    case Terrain::snare_trap:
      give_status(world, handle, Status::held, 6);
      break;
    case Terrain::alarm_trap:
      make_noise(world, at, alarm_steps + 6);
      break;
    case Terrain::fire_trap:
      (around & world.floor().map.ground()).for_each([&](Point cell) { ignite(world, cell); });
      give_status(world, handle, Status::burning, 3);
      break;
    default:
      put_out_flames(world, around);
  }
}

}  // namespace gloam::rules
