#include "game/rules/minds/mind.hpp"

#include <algorithm>

#include "game/rules/actions/actions.hpp"
#include "game/rules/actions/fighting.hpp"
#include "game/rules/minds/tactics.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/senses/scent.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Tactic;

Command stroll(const Situation& now) {
  constexpr int turning_percent = 15;
  const Point ahead = now.self.at + core::directions[now.self.heading];
  const bool shies = now.self.has(Tactic::shun_light) && is_lit(now.world, ahead) &&
                     !is_lit(now.world, now.self.at);
  if (now.world.floor().is_free(ahead) && now.can_enter(ahead) && !shies &&
      !now.world.mind_rolls.percent(turning_percent)) {
    return {.verb = Verb::step, .target = ahead};
  }
  now.self.heading = byte(now.world.mind_rolls.below(core::directions.size()));
  return {};
}

Command wander(const Situation& now) {
  constexpr int lure_steps = 10;
  const Actor& self = now.self;
  if (self.has(Tactic::guard_post) || self.carries_ember || self.is_lurking()) {
    return self.at == self.post || self.is_lurking()
               ? Command{}
               : now.step_towards(self.post).value_or(Command{});
  }
  if (const auto lure = now.world.senses().lure; lure && !self.has(Tactic::shun_light)) {
    const int steps = steps_between(*lure, self.at);
    if (steps > 2 && steps <= lure_steps && are_in_line(now.world, self.at, *lure)) {
      return now.step_towards(*lure).value_or(Command{});
    }
  }
  return stroll(now);
}

Command search(const Situation& now) {
  Actor& self = now.self;
  const Choice step =
      self.memory > 0 && self.at != self.goal ? now.step_towards(self.goal) : std::nullopt;
  if (!step) {
    self.awareness = Awareness::wandering;
    return {};
  }
  --self.memory;
  return *step;
}

/// A monster that cannot see its enemy follows by ear for a moment, and then follows the scent or
/// goes to where it last saw the enemy.
Command track(const Situation& now) {
  constexpr int actions_by_ear = 2;
  constexpr int waning_when_lost = 3;
  Actor& self = now.self;
  if (self.memory + actions_by_ear >= span_of_memory(self) && now.world.is_member(now.enemy) &&
      !now.foe().is_concealed()) {
    self.goal = now.foe().at;
  }
  if (const auto cell =
          self[Attribute::scent] > 0 ? follow_scent(now.world, self.at) : std::nullopt;
      cell && now.can_enter(*cell)) {
    self.goal = *cell;
    return {.verb = Verb::step, .target = *cell};
  }
  if (const Choice step = self.at != self.goal ? now.step_towards(self.goal) : std::nullopt) {
    return *step;
  }
  if (self.at == self.goal) {
    self.memory = byte(std::max(self.memory - waning_when_lost, 0));
  }
  return {};
}

Choice stagger(const Situation& now) {
  if (!now.self.has(Status::confused) || now.world.mind_rolls.percent(40)) {
    return std::nullopt;
  }
  const Point cell =
      now.self.at + core::directions[now.world.mind_rolls.below(core::directions.size())];
  return Command{.verb = now.world.floor().actor_at(cell) ? Verb::strike : Verb::step,
                 .target = cell};
}

Command hunt(const Situation& now, bool may_move) {
  if (now.self.has(Status::afraid)) {
    // A cornered monster fights.
    return now.step_away().value_or(now.range() == 1 ? now.at_enemy(Verb::strike) : Command{});
  }
  for (const Tactic tactic : about(now.self.kind).tactics) {
    if (const Choice command = try_tactic(tactic, now);
        command && (may_move || command->verb != Verb::step)) {
      return *command;
    }
  }
  if (now.sees_enemy && can_strike(now.world, now.handle, now.enemy)) {
    return now.at_enemy(Verb::strike);
  }
  if (!may_move) {
    return {};
  }
  return now.sees_enemy ? now.step_closer().value_or(Command{}) : track(now);
}

/// Returns the nearest monster of the other side that is in the fight, within `steps` and in line.
std::optional<Handle> nearest_opponent(const World& world, const Actor& self, int steps) {
  std::optional<Handle> nearest;
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    const Actor& other = world.actor(handle);
    if (other.side != self.side && other.is_alive() && other.awareness == Awareness::hunting &&
        !other.is_concealed() && steps_between(self.at, other.at) <= steps &&
        are_in_line(world, self.at, other.at)) {
      nearest = handle;
      steps = steps_between(self.at, other.at) - 1;
    }
  }
  return nearest;
}

Command serve(Situation& now) {
  const Order order = now.world.hero().order;
  const bool is_far =
      steps_between(now.self.at, now.world.player().at) > (order == Order::follow ? 1 : 2);
  const auto opponent = nearest_opponent(now.world, now.self, now.self.sight_radius() + 3);
  if (opponent && !(order == Order::follow && is_far)) {
    now.enemy = *opponent;
    now.sees_enemy = true;
    now.self.has_fought = true;
    return hunt(now, order == Order::fight);
  }
  return is_far && order != Order::hold ? now.step_closer().value_or(Command{}) : Command{};
}

/// Chooses the monster's enemy. Returns false if it has given up the hunt.
bool keep_hunting(Situation& now) {
  Actor& self = now.self;
  now.sees_enemy = perceives_player(now.world, self);
  if (const auto opponent = nearest_opponent(
          now.world, self, now.sees_enemy ? now.range() - 1 : self.sight_radius() + 2)) {
    now.enemy = *opponent;
    now.sees_enemy = true;
  }
  if (now.sees_enemy) {
    self.memory = byte(span_of_memory(self));
    self.goal = now.foe().at;
  } else if (self.memory > 0) {
    --self.memory;
  } else {
    self.awareness = Awareness::wandering;
    now.world.report({.kind = EventKind::lost_track}, now.handle);
  }
  return self.awareness == Awareness::hunting;
}

Command decide(Situation& now) {
  if (now.self.is_helpless()) {
    return {};
  }
  if (now.self.poise != PreparedAttack::none) {
    return {.verb = Verb::release};
  }
  if (const Choice lurch = stagger(now)) {
    return *lurch;
  }
  if (now.self.side == Side::player) {
    return serve(now);
  }
  if (now.self.awareness == Awareness::hunting && keep_hunting(now)) {
    return hunt(now, true);
  }
  return now.self.awareness == Awareness::searching ? search(now) : wander(now);
}

}  // namespace

void take_monster_turn(World& world, Handle handle, Paths& paths) {
  // A distant wanderer acts only every few turns, which saves most of its processor time.
  constexpr int dawdling_turns = 4;
  constexpr int dawdling_steps = 12;
  Actor& self = world.actor(handle);
  Situation now{world, handle, self, paths};
  if (self.cooldown > 0) {
    --self.cooldown;
  }
  const Result result = perform(world, handle, decide(now));
  int ticks = std::max(result.ticks, result.refusal == Refusal::none ? 1 : ticks_per_turn);
  if (self.awareness == Awareness::wandering &&
      steps_between(self.at, world.player().at) > dawdling_steps) {
    ticks *= dawdling_turns;
  }
  if (self.is_alive() && self.awareness != Awareness::asleep) {
    world.scheduler().schedule(handle, ticks * 100 / self.speed());
  }
}

}  // namespace gloam::rules
