#include "game/rules/minds/mind.hpp"

#include "game/rules/actions/actions.hpp"
#include "game/rules/minds/tactics.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

Command wander(const Situation& now) {
  constexpr int turning_percent = 15;
  const Point ahead = now.self.at + core::directions[now.self.heading];
  if (now.world.floor.is_free(ahead) && !now.world.mind_rolls.percent(turning_percent)) {
    return {.verb = Verb::step, .target = ahead};
  }
  now.self.heading = static_cast<std::uint8_t>(now.world.mind_rolls.below(core::directions.size()));
  return {};
}

Command hunt(const Situation& now) {
  if (now.self.poised) {
    return {.verb = Verb::crush};
  }
  if (now.self.has(Status::afraid)) {
    // A cornered monster fights.
    return now.step_away().value_or(now.range() == 1 ? now.at_player(Verb::strike) : Command{});
  }
  for (const content::Tactic tactic : about(now.self.kind).tactics) {
    if (const auto command = try_tactic(tactic, now)) {
      return *command;
    }
  }
  return now.range() == 1 ? now.at_player(Verb::strike) : now.step_closer().value_or(Command{});
}

void update_memory(const Situation& now) {
  if (now.sees_player) {
    alert(now.world, now.handle);
  } else if (now.self.memory > 0) {
    --now.self.memory;
  } else if (!now.self.poised) {
    now.self.awareness = Awareness::wandering;
  }
}

}  // namespace

void take_monster_turn(World& world, Handle handle, core::DistanceMap& to_player) {
  // A wanderer that is well out of sight dawdles, which saves most of its cost.
  constexpr int dawdling_turns = 4;
  Actor& self = world.actor(handle);
  const bool was_hunting = self.awareness == Awareness::hunting;
  const Situation now{world, handle, self, to_player, was_hunting && perceives_player(world, self)};
  if (self.cooldown > 0) {
    --self.cooldown;
  }
  if (was_hunting) {
    update_memory(now);
  }
  const bool hunting = self.awareness == Awareness::hunting;
  const Result result = perform(world, handle, hunting ? hunt(now) : wander(now));
  int ticks = result.refusal == Refusal::none ? result.ticks : ticks_per_turn;
  if (!hunting && now.range() > sight_range) {
    ticks *= dawdling_turns;
  }
  world.scheduler.schedule(handle, ticks * 100 / self.speed());
}

}  // namespace gloam::rules
