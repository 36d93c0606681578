#include "game/ui/input/map_keys.hpp"

#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/fight.hpp"
#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/directions.hpp"

namespace gloam::ui {
namespace {

using protocol::Key;
using rules::Verb;

void open_pack(Session& session, Panel panel) {
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (session.view().pack(slot).count > 0) {
      session.interface.panel = panel;
      return;
    }
  }
  session.interface.notice = Notice::pack_empty;
}

void start_examining(Session& session) {
  const rules::View view = session.view();
  session.interface.panel = Panel::examining;
  session.interface.cursor = view.monsters_in_view() > 0 ? view.sightings()[0].at : view.self().at;
}

void shut_nearby_door(Session& session) {
  const rules::View view = session.view();
  core::Point target = view.self().at;
  for (const core::Point direction : core::directions) {
    const core::Point cell = view.self().at + direction;
    if (view.terrain(cell) == content::Terrain::open_door &&
        (target == view.self().at || view.monster_at(target))) {
      target = cell;
    }
  }
  session.act({.verb = Verb::shut_door, .target = target});
}

/// False if the key is not one that opens a panel.
bool open_panel(Session& session, Key key) {
  Interface& interface = session.interface;
  switch (code(key)) {
    case 'i':
      open_pack(session, Panel::using_item);
      return true;
    case 'd':
      open_pack(session, Panel::dropping);
      return true;
    case 'x':
      start_examining(session);
      return true;
    case '/':
      interface.panel = Panel::running;
      return true;
    case '?':
      interface.panel = Panel::help;
      interface.choice = 0;
      return true;
    case code(protocol::control('p')):
      interface.panel = Panel::history;
      session.history_scroll = 0;
      return true;
    case 'Q':
      interface.panel = Panel::giving_up;
      return true;
    default:
      return false;
  }
}

void obey(Session& session, Key key) {
  switch (code(key)) {
    case '.':
    case 's':
      session.act({.verb = Verb::wait});
      break;
    case '5':
    case code(Key::centre):
      rest(session);
      break;
    case 'o':
      explore(session);
      break;
    case code(Key::tab):
      fight_nearest(session);
      break;
    case '<':
      use_stairs(session, content::Terrain::stairs_up);
      break;
    case '>':
      use_stairs(session, content::Terrain::stairs_down);
      break;
    case 'g':
    case ',':
      session.act({.verb = Verb::take});
      break;
    case 'v':
      session.act({.verb = Verb::veil});
      break;
    case 'c':
      shut_nearby_door(session);
      break;
    case 'S':
      session.leaving = true;
      break;
    case code(Key::escape):
    case code(Key::enter):
    case ' ':
      break;
    default:
      if (!open_panel(session, key)) {
        session.interface.notice = Notice::unknown_key;
      }
  }
}

}  // namespace

void press_on_map(Session& session, Key key) {
  Interface& interface = session.interface;
  if (interface.guard != Notice::none && key == interface.guarded_key) {
    interface.notice = interface.guard;
    return;
  }
  const Danger before(session.view());
  const auto heading = heading_of(key);
  if (!heading) {
    obey(session, key);
  } else if (heading->far) {
    run(session, heading->direction);
  } else {
    session.act({.verb = Verb::step, .target = session.view().self().at + heading->direction});
  }
  const bool can_be_held = heading || key == Key::tab || ascii(key) == '.' || ascii(key) == 's';
  interface.guarded_key = key;
  interface.guard = session.guards_held_keys && can_be_held
                        ? Danger(session.view()).reason_to_guard(before, heading.has_value())
                        : Notice::none;
}

}  // namespace gloam::ui
