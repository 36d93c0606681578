#include "game/ui/automation/explore.hpp"

#include <algorithm>
#include <utility>

#include "game/content/story/person.hpp"
#include "game/ui/automation/automatic_play.hpp"

namespace gloam::ui {
namespace {

using content::Terrain;
using core::CellSet;
using core::Point;

bool is_in_town(const rules::View& view) { return about(view.place()).role == content::Role::town; }

CellSet frontier(const rules::View& view) {
  return (~view.known()).grown() & view.known_passable();
}

CellSet onward_exits(const rules::View& view) {
  CellSet cells;
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (exit.way == rules::Way::onward) {
      cells.insert(exit.at);
    }
  }
  return cells;
}

bool is_worth_a_call(const rules::View& view, Point cell) {
  const Terrain terrain = view.floor().map()[cell];
  if (terrain != Terrain::resident) {
    return terrain == Terrain::altar;
  }
  const rules::Resident* resident = view.floor().resident_at(cell);
  return resident != nullptr && resident->times_met == 0 &&
         (!is_in_town(view) || about(resident->person).trade != content::Trade::none);
}

/// Returns the people, altars and portals that exploring has yet to stop beside.
CellSet sights_of(const Session& session) {
  const rules::View view = session.view();
  const rules::Map& map = view.floor().map();
  CellSet sights;
  (view.known() - map.passable() - map.opaque() - map.gaps()).for_each([&](Point cell) {
    sights.set(cell, is_worth_a_call(view, cell));
  });
  for (const rules::ExitView& exit : view.floor().exits()) {
    sights.set(exit.at, exit.way == rules::Way::portal);
  }
  return sights - session.called_at;
}

/// What the player has come to this floor for, when it is not the stairs.
CellSet floor_goal_of(const rules::View& view) {
  if (view.mode() == content::Mode::arena && !view.is_round_on()) {
    return view.floor().map().cells_of(Terrain::gong);
  }
  return view.has_ember() && is_in_town(view) ? view.floor().map().cells_of(Terrain::cold_beacon)
                                              : CellSet{};
}

/// The town and the pit are not explored for their own sake.
bool knows_enough(const rules::View& view) {
  return is_in_town(view) && !view.has_ember() ? !onward_exits(view).empty()
                                               : !floor_goal_of(view).empty();
}

/// Stops exploring if one of `sights` is in a neighbouring cell.
bool arrives_at(Session& session, const CellSet& sights) {
  const rules::View view = session.view();
  for (const Point direction : core::directions) {
    if (const Point cell = view.self().at + direction; sights.contains(cell)) {
      session.called_at.insert(cell);
      session.interface.cursor = cell;
      stop_for(session, view.terrain(cell) == Terrain::resident ? Notice::found_resident
                                                                : Notice::found_feature);
      return true;
    }
  }
  return false;
}

/// Stops if the journal has had something to read or decide about since it held `seen` events.
bool has_news(Session& session, int seen) {
  using rules::EventKind;
  const rules::Journal& journal = session.view().journal();
  bool found = false;
  for (int age = 0; age < std::min(journal.total() - seen, journal.size()); ++age) {
    const rules::Event& event = journal.recent(age);
    const bool is_gear_left = event.kind == EventKind::passed_over &&
                              is_gear(event.item.category) &&
                              session.options.pick_up_of(event.item.category) != GearPickUp::ignore;
    const bool is_gear_taken = event.kind == EventKind::picked_up && is_gear(event.item.category);
    if (is_gear_left) {
      stop_for(session, Notice::found_gear);
    } else if (is_gear_taken) {
      session.interface.pending.slot = event.detail;
      stop_for(session, Notice::took_gear);
    } else if (event.kind == EventKind::pack_full) {
      session.refuse(rules::Refusal::pack_full);
    }
    found = found || session.interface.notice != Notice::none || event.kind == EventKind::read ||
            event.kind == EventKind::entered_vault || event.kind == EventKind::last_ration ||
            event.kind == EventKind::dread_warned || event.kind == EventKind::oil_low ||
            event.kind == EventKind::oil_gone || event.kind == EventKind::found_choice ||
            event.kind == EventKind::lantern_found;
  }
  return found;
}

unsigned ignored_gear(const Options& options) {
  unsigned bits = 0;
  for (const content::Category category : content::all<content::Category>) {
    if (is_gear(category) && options.pick_up_of(category) == GearPickUp::ignore) {
      bits |= 1U << content::index(category);
    }
  }
  return bits;
}

CellSet loot_to_fetch(const rules::FloorView& floor, unsigned ignored) {
  return ignored == 0 ? floor.wanted_loot()
                      : floor.wanted_loot() -
                            (floor.unvisited_loot(ignored) - floor.unvisited_loot(~ignored));
}

bool wants_lantern_changed(const Session& session) {
  const rules::View view = session.view();
  const auto wish = static_cast<ExploringLantern>(session.options[Setting::exploring_lantern]);
  return view.is_veiled() ? wish == ExploringLantern::open && view.oil() > 0
                          : wish == ExploringLantern::veiled && view.lantern_radius() > 0 &&
                                view.dread() < rules::warning_dread;
}

/// Called when no safe way leads to anything new. `rough` may lead towards an obstacle.
NextCommand finish_exploring(Session& session, const Router& router, const RouteStep& rough) {
  const rules::View view = session.view();
  const CellSet exits = onward_exits(view);
  if (const CellSet errand = floor_goal_of(view); !errand.empty()) {
    return arrives_at(session, errand) ? std::nullopt
                                       : walk(session, router.towards(errand.grown()));
  }
  const bool is_there = exits.contains(view.self().at);
  const RouteStep onward = router.towards(exits);
  if (is_in_town(view) && (is_there || onward.cell)) {
    return is_there ? stop_for(session, Notice::town_explored) : walk(session, onward);
  }
  if (!rough.cell) {
    return stop_for(session, Notice::explored);
  }
  // What lies past a hazard is left to the player, unless the way on may be there.
  return is_there || onward.cell ? stop_for(session, Notice::partly_explored)
                                 : walk(session, rough);
}

}  // namespace

void explore(Session& session) {
  if (refuses_near_enemy(session)) {
    return;
  }
  const Router router(session);
  const unsigned ignored = ignored_gear(session.options);
  int seen = session.view().journal().total();
  play_automatically(session, [&](const rules::View& view) -> NextCommand {
    const CellSet sights = sights_of(session);
    if (has_news(session, std::exchange(seen, view.journal().total())) ||
        arrives_at(session, sights)) {
      return std::nullopt;
    }
    if (wants_lantern_changed(session)) {
      return rules::Command{.verb = rules::Verb::veil};
    }
    CellSet goals = loot_to_fetch(view.floor(), ignored) | sights.grown();
    if (!knows_enough(view)) {
      goals |= frontier(view);
    } else if (view.has_ember()) {
      goals = {};
    }
    const RouteStep stride = router.towards(goals - router.excluded());
    return stride.is_safe ? walk(session, stride) : finish_exploring(session, router, stride);
  });
}

void seek_way_onward(Session& session) {
  const Router router(session);
  play_automatically(session, [&](const rules::View& view) -> NextCommand {
    const CellSet exits = onward_exits(view);
    if (exits.contains(view.self().at)) {
      return std::nullopt;
    }
    const RouteStep onward = exits.empty() ? RouteStep{} : router.towards(exits);
    return walk(session, onward.cell ? onward : router.towards(frontier(view)));
  });
}

}  // namespace gloam::ui
