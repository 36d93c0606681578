#include "game/tools/bot/journey.hpp"

#include <algorithm>
#include <utility>

#include "game/core/paths/flood.hpp"
#include "game/core/random/pick.hpp"
#include "game/tools/bot/routes.hpp"
#include "game/tools/bot/supplies.hpp"

namespace gloam::tools {
namespace {

using content::Terrain;

Choice leave_by(const View& view, Point exit) {
  return exit == view.self().at ? Choice({.verb = Verb::leave})
                                : press_towards(view, CellSet::of(exit));
}

bool has_been_to(const View& view, content::FloorId id) {
  for (int index = 0; index < view.other_floor_count(); ++index) {
    if (view.other_floor(index).id() == id) {
      return true;
    }
  }
  return false;
}

std::optional<Point> choose_exit(const View& view, core::Stream& whims) {
  const rules::Actor& self = view.self();
  const bool is_in_delve = about(view.place()).role == content::Role::delve;
  const bool is_bold = 5 * self.health > 4 * self[Attribute::health] && whims.percent(50);
  const CellSet within_reach = core::reachable(view.known_passable(), self.at);
  core::FixedList<Point, 5> onward;
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (exit.refusal != rules::Refusal::none || !within_reach.contains(exit.at)) {
      continue;
    }
    if (is_in_delve || (exit.way == rules::Way::portal && is_bold && !has_been_to(view, exit.to))) {
      return exit.at;
    }
    if (exit.way == rules::Way::onward) {
      onward.push_back(exit.at);
    }
  }
  return onward.empty() ? std::nullopt : std::optional(pick_one(onward, whims));
}

/// Walks from one known place to another, to find whoever must be killed.
Choice patrol(const View& view, Memory& memory, core::Stream& whims) {
  if (memory.keeper_seen_at) {
    memory.destination = std::exchange(memory.keeper_seen_at, std::nullopt);
  }
  if (memory.destination) {
    if (const Choice step = press_towards(view, CellSet::of(*memory.destination))) {
      return step;
    }
  }
  const CellSet ground = core::reachable(view.known_passable(), view.self().at) & safe_ground(view);
  memory.destination = ground.empty() ? view.self().at : pick_cell(ground, whims);
  memory.pursuits = {};
  return Command{.verb = Verb::wait};
}

/// The way up lies far from where one arrives, and the collapse begins there.
std::optional<Point> likeliest_way_up(const View& view, const Memory& memory) {
  const CellSet frontier = frontier_of(view);
  const CellSet fallen = view.collapsed();
  CellSet reached = CellSet::of(view.self().at);
  CellSet before = reached;
  std::optional<Point> best;
  int best_promise = 0;
  for (int steps = 1; core::spread(reached, view.known_passable()); ++steps) {
    ((reached - before) & frontier).for_each([&](Point cell) {
      const int promise =
          3 * steps_between(cell, memory.arrival) - 2 * steps - (fallen.contains(cell) ? 40 : 0);
      if (!best || promise > best_promise) {
        best = cell;
        best_promise = promise;
      }
    });
    before = reached;
  }
  return best;
}

}  // namespace

Choice bump_into(const View& view, const CellSet& cells) {
  for (const Point direction : core::directions) {
    if (cells.contains(view.self().at + direction)) {
      return Command{.verb = Verb::step, .target = view.self().at + direction};
    }
  }
  return press_towards(view, cells.grown());
}

Choice explore_safely(const View& view) {
  return step_towards(view, frontier_of(view) | view.floor().wanted_loot());
}

Choice fetch_water(const View& view) {
  return view.water() <= 1 ? step_towards(view, view.floor().map().water()) : std::nullopt;
}

Choice move_on(const View& view, Memory& memory, core::Stream& whims) {
  if (view.mode() == content::Mode::arena && !view.is_round_on()) {
    memory.pursuits = {};
    return bump_into(view, view.floor().map().cells_of(Terrain::gong));
  }
  const auto exits = view.floor().exits();
  const bool is_chosen = std::ranges::any_of(exits, [&](const rules::ExitView& exit) {
    return exit.at == memory.destination && exit.refusal == rules::Refusal::none &&
           exit.way != rules::Way::back;
  });
  if (const auto exit = is_chosen ? memory.destination : choose_exit(view, whims)) {
    memory.destination = exit;
    return leave_by(view, *exit);
  }
  const CellSet ember = view.floor().unvisited_loot(1U << content::index(content::Category::relic));
  const Choice step = press_towards(view, ember.empty() ? frontier_of(view) : ember);
  return step ? step : patrol(view, memory, whims);
}

Choice run_home(const View& view, Memory& memory) {
  if (about(view.place()).role == content::Role::town) {
    const Choice step = bump_into(view, view.floor().map().cells_of(Terrain::cold_beacon));
    return step ? step : press_towards(view, frontier_of(view));
  }
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (const Choice step =
            exit.refusal == rules::Refusal::none ? leave_by(view, exit.at) : std::nullopt) {
      return step;
    }
  }
  if (view.place() == content::Place::ascent && view.turns() == memory.arrived_on_turn) {
    if (const Choice map = use_for(view, memory, content::Deed::map_floor)) {
      return map;
    }
  }
  if (memory.destination && frontier_of(view).contains(*memory.destination)) {
    if (const Choice step = press_towards(view, CellSet::of(*memory.destination))) {
      return step;
    }
  }
  memory.destination = likeliest_way_up(view, memory);
  return memory.destination ? press_towards(view, CellSet::of(*memory.destination)) : std::nullopt;
}

}  // namespace gloam::tools
