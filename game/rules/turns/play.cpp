#include "game/rules/turns/play.hpp"

#include "game/rules/actions/actions.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/minds/mind.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

void run_until_player_acts(World& world) {
  core::DistanceMap to_player(world.floor.map.passable(), world.player().at);
  while (!world.is_over()) {
    const Handle handle = world.scheduler.advance();
    if (handle == player_handle) {
      return;
    }
    if (handle == clock_handle) {
      strike_clock(world);
      risk_notice(world);
      world.scheduler.schedule(clock_handle, ticks_per_turn);
    } else {
      take_monster_turn(world, handle, to_player);
    }
  }
}

void enforce_turn_cap(World& world) {
  if (world.turns == warning_turn) {
    world.report({.kind = EventKind::time_short});
  } else if (world.turns >= most_turns && !world.is_over()) {
    world.fate.outcome = Outcome::ended;
  }
}

}  // namespace

void begin(World& world, content::Background background) {
  world.hero.background = background;
  for (const content::Item item : about(background).kit) {
    stow(world.hero, {.kind = item, .count = 1, .worn = is_gear(about(item).category)});
    world.hero.identified[content::index(item)] = true;
  }
  enter_depth(world, 1);
}

Refusal play(World& world, const Command& command) {
  if (world.is_over()) {
    return Refusal::game_over;
  }
  // Counted first, so that events carry the number of the turn that the screen will show.
  ++world.turns;
  const Result result = perform(world, player_handle, command);
  if (result.refusal != Refusal::none) {
    --world.turns;
    return result.refusal;
  }
  world.scheduler.schedule(player_handle, result.ticks * 100 / world.player().speed());
  run_until_player_acts(world);
  update_view(world);
  enforce_turn_cap(world);
  return Refusal::none;
}

}  // namespace gloam::rules
