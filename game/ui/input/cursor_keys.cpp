#include <algorithm>
#include <utility>

#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/deeds.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/panel_keys.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/party/party_panel.hpp"

namespace gloam::ui {
namespace {

using core::Point;
using protocol::Key;

/// Returns false if the key is not a direction.
bool move_cursor(Session& session, Key key) {
  constexpr int leap = 6;
  const auto heading = heading_of(session.options.bindings, key);
  if (heading) {
    Point& cursor = session.interface.cursor;
    const Point next = cursor + heading->direction * (heading->far ? leap : 1);
    cursor = {std::clamp(next.x, 0, core::grid_width - 1),
              std::clamp(next.y, 0, core::grid_height - 1)};
  }
  return heading.has_value();
}

/// Moves the cursor to the next of these cells, or to the first.
template <typename Cells>
void cycle_through(Session& session, const Cells& cells) {
  if (!cells.empty()) {
    const auto here = std::ranges::find(cells, session.interface.cursor);
    session.interface.cursor = *(cells.end() - here > 1 ? here + 1 : cells.begin());
  }
}

/// Returns the cells that a key of the examining cursor jumps between.
std::vector<Point> cells_sought(const rules::View& view, Key key) {
  std::vector<Point> cells;
  const auto add = [&](Point cell) {
    if (std::ranges::find(cells, cell) == cells.end()) {
      cells.push_back(cell);
    }
  };
  if (key == Key::tab || ascii(key) == '+') {
    for (const rules::Sighting& monster : view.sightings()) {
      add(monster.at);
    }
  } else if (ascii(key) == '*') {
    for (const rules::LootView& loot : view.floor().loot()) {
      add(loot.at);
    }
  } else if (ascii(key) == '<' || ascii(key) == '>') {
    const auto unwanted =
        ascii(key) == '<' ? content::Terrain::stairs_down : content::Terrain::stairs_up;
    for (const rules::ExitView& exit : view.floor().exits()) {
      if (view.terrain(exit.at) != unwanted) {
        add(exit.at);
      }
    }
  } else if (ascii(key) == '_') {
    const rules::Map& map = view.floor().map();
    (map.cells_of(content::Terrain::resident) | map.cells_of(content::Terrain::altar))
        .for_each(add);
  }
  return cells;
}

/// The exclusion at the cursor cycles from a patch, to one cell, to nothing.
void cycle_exclusion(Session& session) {
  constexpr std::uint16_t patch_radius = 3;
  const content::FloorId floor = session.view().floor().id();
  const Point cursor = session.interface.cursor;
  auto& exclusions = session.exclusions;
  auto* found = std::ranges::find_if(exclusions, [&](const Exclusion& each) {
    return each.floor == floor && each.centre == cursor;
  });
  if (found != exclusions.end()) {
    if (std::exchange(found->radius, 0) == 0) {
      exclusions.erase(static_cast<int>(found - exclusions.begin()));
    }
    return;
  }
  if (exclusions.full()) {
    exclusions.erase(0);
    session.interface.notice = Notice::too_many_exclusions;
  }
  exclusions.push_back({floor, patch_radius, cursor});
}

void go_to_other_branch(Session& session) {
  const rules::View view = session.view();
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (exit.way == rules::Way::onward && exit.at != view.self().at) {
      travel(session, exit.at);
      return;
    }
  }
  session.interface.notice = Notice::stairs_unknown;
}

}  // namespace

void press_for_direction(Session& session, Key key) {
  session.close_panel();
  const auto heading = heading_of(session.options.bindings, key);
  if (!heading) {
    return;
  }
  const Action purpose = session.interface.purpose;
  if (purpose == Action::run) {
    run_by_hand(session, heading->direction);
  } else if (purpose == Action::orders) {
    session.interface.pending.target = session.view().self().at + heading->direction;
    session.act(session.interface.pending);
  } else {
    session.act({.verb = purpose == Action::dig ? rules::Verb::dig : rules::Verb::shut,
                 .target = session.view().self().at + heading->direction});
  }
}

void press_while_aiming(Session& session, Key key) {
  Interface& interface = session.interface;
  if (move_cursor(session, key)) {
    return;
  }
  if (key == Key::tab || ascii(key) == '+') {
    cycle_through(session,
                  targets_for(session.view(), aim_of(session.view(), interface.pending)->working));
  } else if (key == Key::enter || key == interface.guarded_key || ascii(key) == '.' ||
             session.options.bindings[key] == Action::fire) {
    interface.pending.target = interface.cursor;
    session.close_panel();
    session.act(interface.pending);
  }
}

void press_while_looking(Session& session, Key key) {
  Interface& interface = session.interface;
  if (move_cursor(session, key)) {
    return;
  }
  if (key == Key::enter || ascii(key) == '.') {
    session.close_panel();
    session.destination = {session.view().floor().id(), true, true, interface.cursor};
    travel_to_destination(session);
  } else if (key == interface.guarded_key) {
    session.close_panel();
  } else if (ascii(key) == '!' && session.is_party()) {
    mark_place(session);
  } else if (ascii(key) == 'e' || ascii(key) == '-') {
    cycle_exclusion(session);
  } else if (ascii(key) == 'v' || ascii(key) == '?') {
    session.open(Panel::description);
  } else {
    cycle_through(session, cells_sought(session.view(), key));
  }
}

void press_to_confirm(Session& session, Key key) {
  const Interface& interface = session.interface;
  // Ignore the key that raised the question. It may be held down, and `y` is also a step.
  if (key == interface.guarded_key) {
    return;
  }
  session.close_panel();
  if (key == Key::enter || ascii(key) == 'y' || ascii(key) == 'Y') {
    session.act(interface.pending);
  } else if (key == Key::tab && interface.pending.verb == rules::Verb::leave) {
    go_to_other_branch(session);
  }
}

}  // namespace gloam::ui
