#include "game/tools/bot/fighting.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/tools/bot/appraisal.hpp"
#include "game/tools/bot/routes.hpp"
#include "game/tools/bot/supplies.hpp"

namespace gloam::tools {
namespace {

using content::Deed;

/// The bot does not run out among this many enemies, even to get at an archer.
constexpr int crowd = 3;
constexpr Command pass{.verb = Verb::wait};

Choice escape(const View& view, const Battle& battle, const Memory& memory) {
  if (view.mode() == content::Mode::arena && battle.threats < 3) {
    return std::nullopt;
  }
  if (const Choice teleport = use_for(view, memory, Deed::teleport)) {
    return teleport;
  }
  if (battle.foes[0].distance > 1 || battle.foes[0].is_ranged) {
    return std::nullopt;
  }
  for (int slot = 0; slot < battle.spells.size() && !view.self().has(Status::silenced); ++slot) {
    if (battle.spells[slot].debt == 0 && amount_of(battle.spells[slot].working, Deed::blink)) {
      return Command{.verb = Verb::cast, .target = view.self().at, .slot = slot};
    }
  }
  return use_for(view, memory, Deed::blink);
}

/// Monsters do not follow the player down the stairs.
Choice bolt_for_stairs(const View& view, const Battle& battle) {
  const int most_steps = battle.reserves / std::max(battle.incoming, 1) - 2;
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (exit.way == rules::Way::onward && exit.refusal == rules::Refusal::none &&
        steps_between(exit.at, view.self().at) <= most_steps &&
        core::reachable(safe_ground(view), view.self().at, most_steps).contains(exit.at)) {
      return exit.at == view.self().at ? Choice({.verb = Verb::leave})
                                       : step_towards(view, CellSet::of(exit.at));
    }
  }
  return std::nullopt;
}

/// Chooses an item or an escape in a hard fight, if that beats the best free move.
Choice choose_emergency_move(const View& view, const Appraisal& appraisal, const Battle& battle,
                             const Memory& memory, const Move& free) {
  const bool is_dying = battle.reserves < 3 * battle.pressing && battle.peril > 50;
  const bool is_close = battle.pressing > 0 || battle.foes[0].distance <= 3;
  if (battle.peril < 40 || !is_close) {
    return std::nullopt;
  }
  const Move item = appraisal.best_item(memory, battle.peril < 65 && !is_dying);
  if (is_dying && battle.peril > 130 && std::max(item.worth, free.worth) < 2 * battle.output) {
    if (const Choice away = escape(view, battle, memory)) {
      return away;
    }
  }
  if (item.worth > (is_dying ? free.worth : std::max(free.worth, battle.output) * 5 / 4)) {
    return item.command;
  }
  if (battle.peril < 130) {
    return std::nullopt;
  }
  const Choice stairs = bolt_for_stairs(view, battle);
  return stairs ? stairs : battle.peril > 180 ? try_unknown(view, memory) : std::nullopt;
}

Choice try_unknown_wand(const View& view, const Battle& battle, const Memory& memory) {
  const Foe& foe = battle.foes[0];
  for (int slot = 0; slot < rules::pack_size && foe.distance > 1 && foe.distance <= 4; ++slot) {
    const Command zap{.verb = Verb::use, .target = foe.seen.at, .slot = slot};
    if (view.holds(slot) && view.pack(slot).category == content::Category::wand &&
        !view.pack(slot).known && memory.allows(zap)) {
      return zap;
    }
  }
  return std::nullopt;
}

/// A corridor, a doorway or a corner a few steps off, on the side away from the enemy.
std::optional<Point> narrow_place(const View& view, const Battle& battle) {
  const int most_steps = battle.foes[0].distance > 1 ? 7 : 2;
  CellSet ground = safe_ground(view) - view.floor().map().shut_doors();
  CellSet theirs;
  for (const Foe& foe : battle.foes) {
    theirs.set(foe.seen.at, foe.is_threat);
  }
  CellSet reached = CellSet::of(view.self().at);
  std::optional<Point> best;
  // A wall at its back is worth a step or two, and a corridor a run.
  int least_cost = 18;
  for (int steps = 0; steps <= most_steps; ++steps) {
    reached.for_each([&](Point cell) {
      if (const int cost = 3 * openness_of(view, cell) + steps; cost < least_cost) {
        best = cell;
        least_cost = cost;
      }
    });
    core::spread(reached, ground - theirs);
    core::spread(theirs, ground - reached);
  }
  return best;
}

Choice fall_back(const View& view, const Battle& battle, Memory& memory) {
  constexpr int turns_between_stands = 25;
  const auto brawlers = std::ranges::count_if(
      battle.foes, [](const Foe& foe) { return foe.is_threat && !foe.is_ranged; });
  if (!memory.stand && brawlers >= 2 && battle.peril >= 30 && !view.has_ember() &&
      view.turns() >= memory.next_stand_turn) {
    memory.stand = narrow_place(view, battle);
    memory.next_stand_turn = view.turns() + (memory.stand ? turns_between_stands : 0);
    memory.waits = 0;
  }
  if (!memory.stand || *memory.stand == view.self().at || view.self().has(Status::held)) {
    return std::nullopt;
  }
  const Choice step = step_towards(view, CellSet::of(*memory.stand));
  if (!step || view.monster_at(step->target) || view.turns() >= memory.next_stand_turn - 15) {
    memory.stand.reset();
    return std::nullopt;
  }
  return step;
}

/// Waits for a melee enemy, to get the first blow and to recharge. Goes after other enemies.
Choice close_in(const View& view, const Battle& battle, Memory& memory) {
  const bool is_shot_at = std::ranges::any_of(battle.foes, [](const Foe& foe) {
    return foe.is_threat && foe.is_ranged && foe.distance <= content::monster_range;
  });
  const bool is_crowd = battle.threats >= crowd;
  if ((!is_shot_at || is_crowd) && !view.has_ember() &&
      ++memory.waits <= (memory.stand || is_crowd ? 10 : 4)) {
    return pass;
  }
  memory.stand.reset();
  for (const Foe& foe : battle.foes) {
    if (foe.is_threat && !memory.is_tired_of(foe.seen)) {
      if (const Choice step = step_at(view, foe.seen.at)) {
        return step;
      }
    }
  }
  return std::nullopt;
}

Choice creep_up(const View& view, Memory& memory) {
  const rules::Sighting quarry = *memory.quarry;
  memory.spend_time_on(quarry);
  const Choice step = memory.is_tired_of(quarry) ? std::nullopt : step_at(view, quarry.at);
  if (!step) {
    memory.quarry.reset();
    return std::nullopt;
  }
  return step;
}

/// A chant that is not understood marks nothing, but the help tells what each kind can cast.
bool chants_something_narrow(const Foe& foe) {
  return foe.seen.poise == rules::PreparedAttack::spell && !foe.seen.chant &&
         std::ranges::any_of(about(foe.seen.kind).spells, [](content::Spell spell) {
           const content::Working& working = about(spell).working;
           return about(spell).chanted && is_aimed(working.shape) && working.radius == 0 &&
                  working.shape != content::Shape::cone;
         });
}

}  // namespace

Choice fight(const View& view, const Build& build, const Battle& battle, Memory& memory) {
  memory.quarry.reset();
  for (const Foe& foe : battle.foes) {
    if (foe.is_threat) {
      memory.spend_time_on(foe.seen);
      break;
    }
  }
  const Appraisal appraisal(view, build, battle);
  const Move free = appraisal.best_free_move(memory);
  if (const Choice drastic = choose_emergency_move(view, appraisal, battle, memory, free)) {
    return drastic;
  }
  if (const Choice retreat = fall_back(view, battle, memory)) {
    return retreat;
  }
  if (const auto words = view.parley(); words && words->percent >= 45 && battle.threats > 1 &&
                                        battle.peril >= 40 && !view.self().has(Status::silenced)) {
    return Command{.verb = Verb::parley};
  }
  if (const Choice zap = try_unknown_wand(view, battle, memory)) {
    return zap;
  }
  // A feeble shot is no answer to an archer.
  const bool is_outshot =
      battle.foes[0].is_ranged && 3 * free.worth < battle.output && battle.threats < crowd;
  if (free.worth > 0 && !(is_outshot && step_at(view, battle.foes[0].seen.at))) {
    memory.waits = battle.foes[0].distance == 1 ? 0 : memory.waits;
    return free.command;
  }
  return close_in(view, battle, memory);
}

Choice stalk(const View& view, const Build& build, const Battle& battle, Memory& memory) {
  if (battle.foes.empty()) {
    return memory.quarry ? creep_up(view, memory) : std::nullopt;
  }
  const Foe& foe = battle.foes[0];
  // A sleeper of a kind that it knows has nothing to teach, and is left to sleep. One that blocks
  // the way would be walked round for ever, so patience has an end.
  constexpr int decisions_of_patience = 1500;
  const bool is_better_left = memory.decisions < decisions_of_patience && view.is_veiled() &&
                              foe.seen.awareness == rules::Awareness::asleep &&
                              view.has_overcome(foe.seen.kind) && foe.distance > 1 &&
                              !view.is_round_on() && !view.examine(foe.seen).carries_ember;
  if (memory.is_tired_of(foe.seen) || is_better_left) {
    return std::nullopt;
  }
  const Move free = Appraisal(view, build, battle).best_free_move(memory);
  const int stab = std::min(expected_harm(view.odds_against(foe.seen)), foe.reserves);
  const bool is_worth_creeping = foe.seen.awareness == rules::Awareness::asleep &&
                                 !foe.seen.lurking && foe.distance > 1 && stab > 2 * free.worth &&
                                 step_at(view, foe.seen.at);
  if (free.worth > 0 && !is_worth_creeping) {
    memory.spend_time_on(foe.seen);
    memory.quarry.reset();
    return free.command;
  }
  memory.quarry = foe.seen;
  return creep_up(view, memory);
}

Choice keep_stand(const View& view, Memory& memory) {
  if (!memory.stand) {
    return std::nullopt;
  }
  if (view.is_hunted() && ++memory.waits <= 12) {
    return step_towards(view, CellSet::of(*memory.stand)).value_or(pass);
  }
  memory.stand.reset();
  return std::nullopt;
}

Choice dodge(const View& view, const Battle& battle) {
  const Point here = view.self().at;
  CellSet perilous = view.marked() | view.floor().map().fires();
  if (std::ranges::any_of(battle.foes, chants_something_narrow)) {
    perilous.insert(here);
  }
  if (!perilous.contains(here) || view.self().has(Status::held)) {
    return std::nullopt;
  }
  const CellSet ground = safe_ground(view) - perilous - view.floor().map().shut_doors();
  Choice best;
  int least_cost = 0;
  for (const Point direction : core::directions) {
    const Point cell = here + direction;
    if (!ground.contains(cell) || view.monster_at(cell)) {
      continue;
    }
    // Staying beside the enemy loses no blow.
    const int cost = openness_of(view, cell) +
                     (battle.foes.empty() ? 0 : 10 * steps_between(cell, battle.foes[0].seen.at));
    if (!best || cost < least_cost) {
      best = Command{.verb = Verb::step, .target = cell};
      least_cost = cost;
    }
  }
  return best;
}

}  // namespace gloam::tools
