#include "game/rules/magic/work.hpp"

#include "game/rules/combat/attack.hpp"
#include "game/rules/magic/shapes.hpp"
#include "game/rules/terrain/elements.hpp"

namespace gloam::rules {
namespace {

using content::Deed;
using content::Touches;

bool is_touched(const World& world, const content::Working& working, Handle caster, Handle handle) {
  const bool is_friend = world.actor(handle).side == world.actor(caster).side;
  if (working.shape == content::Shape::self) {
    return handle == caster;
  }
  // No member's magic harms a companion.
  if (handle != caster && world.is_member(handle) && world.is_member(caster)) {
    return working.touches == Touches::friends;
  }
  return working.touches == Touches::friends   ? is_friend
         : working.touches == Touches::enemies ? !is_friend
                                               : handle != caster;
}

/// A working that also acts on the ground is not wasted where nobody stands.
void report_stray(World& world, const content::Working& working, const Casting& casting) {
  const auto is_for_creatures = [](const content::Effect& effect) {
    return effect.deed < Deed::leap;
  };
  if (world.actor(casting.caster).is_alive() &&
      std::ranges::all_of(working.effects, is_for_creatures)) {
    world.report({.kind = EventKind::found_nobody,
                  .detail = byte(casting.spell.value_or(content::Spell{})),
                  .extra = byte(casting.spell ? Missile::spell : Missile::item)},
                 casting.caster);
  }
}

}  // namespace

void work(World& world, const content::Working& working, const Casting& casting) {
  const Actor& caster = world.actor(casting.caster);
  const Footprint footprint = footprint_of(world.floor().map, crowd_around(world, caster.side),
                                           working, caster.at, casting.target);
  if (working.shape != content::Shape::self && !working.effects.empty()) {
    flash(world, {caster.at, footprint.landing, footprint.cells, working.effects[0].type, true});
  }
  // The targets are listed first, so that one that an effect moves still gets the next effect.
  core::FixedList<Handle, most_actors> touched;
  for (Handle handle = 0; handle < world.floor().actors.size(); ++handle) {
    if (world.actor(handle).is_alive() && footprint.cells.contains(world.actor(handle).at) &&
        is_touched(world, working, casting.caster, handle)) {
      touched.push_back(handle);
    }
  }
  if (touched.empty()) {
    report_stray(world, working, casting);
  }
  Casting landed = casting;
  landed.target = working.shape == content::Shape::cone ? casting.target : footprint.landing;
  for (const content::Effect& effect : working.effects) {
    if (effect.deed < Deed::leap) {
      for (const Handle handle : touched) {
        if (world.actor(handle).is_alive() && !world.is_over()) {
          work_on_creature(world, effect, landed, handle);
        }
      }
      if (effect.deed == Deed::harm) {
        strike_terrain(world, footprint.cells - CellSet::of(caster.at), effect.type);
      }
    } else if (effect.deed < Deed::map_floor) {
      work_on_cells(world, effect, landed, footprint.cells);
    } else {
      as_each(world, world.members_here(), [&] {
        if (world.is_member(casting.caster) ? casting.caster == world.seat()
                                            : touched.contains(world.seat())) {
          work_on_hero(world, effect, landed);
        }
      });
    }
  }
}

}  // namespace gloam::rules
