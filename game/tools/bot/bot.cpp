#include "game/tools/bot/bot.hpp"

#include <algorithm>
#include <utility>

#include "game/tools/bot/belongings.hpp"
#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/routes.hpp"
#include "game/ui/input/directions.hpp"

namespace gloam::tools {
namespace {

using content::Tactic;
using core::CellSet;
using core::Point;
using rules::Attribute;
using rules::Sighting;
using rules::View;

std::string step_to(const View& view, Point cell) {
  return {ascii(ui::key_towards(cell - view.self().at))};
}

/// Empty if it is there, or knows no way.
std::string walk_to(const View& view, Point goal) {
  const auto cell = ui::next_step(view, CellSet::of(goal));
  return cell ? step_to(view, *cell) : "";
}

/// Off the marked cell, and if possible still beside the one who marked it.
std::string dodge(const View& view, const Sighting& monster) {
  std::string keys;
  for (const Point direction : core::directions) {
    const Point cell = view.self().at + direction;
    const auto terrain = view.terrain(cell);
    if (terrain && about(*terrain).passable && !about(*terrain).opaque && !view.monster_at(cell) &&
        (keys.empty() || steps_between(cell, monster.at) == 1)) {
      keys = step_to(view, cell);
    }
  }
  return keys;
}

bool comes_to_blows(const Sighting& monster) {
  const auto& tactics = about(monster.kind).tactics;
  return !tactics.contains(Tactic::shoot) && !tactics.contains(Tactic::keep_distance);
}

}  // namespace

std::string Bot::next_keys(const View& view) {
  // If no time has passed, the guard against held keys may be what refused.
  const bool was_refused = std::exchange(last_turn_, view.turns()) == view.turns();
  return (was_refused ? "\x1b" : "") + decide(view);
}

std::string Bot::decide(const View& view) {
  const Monsters monsters = view.sightings();
  Monsters threats;
  for (const Sighting& monster : monsters) {
    if (about(monster.kind).group == 0) {
      keeper_seen_at_ = monster.at;
    }
    if (ui::is_threat(view, monster)) {
      threats.push_back(monster);
    }
  }
  if (!threats.empty()) {
    quarry_.reset();
    stalking_ = 0;
    return fight(view, threats);
  }
  waits_ = 0;
  if (!quarry_) {
    if (std::string keys = tend_belongings(view); !keys.empty()) {
      return keys;
    }
    const rules::Actor& self = view.self();
    if (self.stamina < self[Attribute::stamina] || self.has(rules::Status::doused)) {
      return "5";
    }
  }
  std::string keys = stalk(view, monsters);
  return keys.empty() ? press_on(view) : keys;
}

std::string Bot::fight(const View& view, const Monsters& threats) {
  constexpr int most_waits = 4;
  for (const Sighting& monster : threats) {
    if (monster.aim == view.self().at && !dodge(view, monster).empty()) {
      return dodge(view, monster);
    }
  }
  if (std::string keys = reach_for_help(view, threats); !keys.empty()) {
    return keys;
  }
  if (view.is_veiled()) {
    return "v";
  }
  if (std::ranges::any_of(threats, [&](const Sighting& one) { return view.can_strike(one); })) {
    waits_ = 0;
    return "\t";
  }
  // Letting them come gains the first blow.
  return std::ranges::all_of(threats, comes_to_blows) && waits_++ < most_waits ? "." : "\t";
}

std::string Bot::stalk(const View& view, const Monsters& monsters) {
  // It alternates between these, so a monster that it cannot get at does not hold it for ever.
  constexpr int stalking_decisions = 30;
  constexpr int ignoring_decisions = 5;
  const bool is_patient =
      stalking_ % (stalking_decisions + ignoring_decisions) < stalking_decisions;
  stalking_ += !monsters.empty() || quarry_ ? 1 : 0;
  if (!is_patient && (monsters.empty() || !view.can_strike(monsters[0]))) {
    quarry_.reset();
  } else if (!monsters.empty()) {
    const Sighting& nearest = monsters[0];
    const bool worth_creeping = nearest.awareness == rules::Awareness::asleep &&
                                view.examine(nearest)[Attribute::dark_sight] == 0;
    if (view.can_strike(nearest) || !worth_creeping) {
      quarry_.reset();
      return view.odds_against(nearest).percent == 0 && view.is_veiled() ? "v" : "\t";
    }
    quarry_ = nearest.at;
    if (!view.is_veiled() && steps_between(nearest.at, view.self().at) > 2) {
      return "v";
    }
    return "\t";
  } else if (quarry_) {
    if (std::string keys = walk_to(view, *quarry_); !keys.empty()) {
      return keys;
    }
    quarry_.reset();
  }
  return view.is_veiled() ? "v" : "";
}

std::string Bot::press_on(const View& view) {
  if (ui::next_step(view, ui::unexplored(view))) {
    return "o";
  }
  if (view.known_stairs(content::Terrain::stairs_down)) {
    return ">";
  }
  // The floor is explored and the keeper has slipped away, so look for it everywhere.
  if (!patrol_goal_) {
    constexpr int stride = 7919;  // a prime, so that every cell gets its turn
    const CellSet floor = view.known_passable();
    patrol_goal_ = keeper_seen_at_.value_or(floor.nth(view.turns() * stride % floor.size()));
    keeper_seen_at_.reset();
  }
  std::string keys = walk_to(view, *patrol_goal_);
  if (keys.empty()) {
    patrol_goal_.reset();
    keys = ".";
  }
  return keys;
}

}  // namespace gloam::tools
