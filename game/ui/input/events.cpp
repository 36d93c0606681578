#include "game/ui/input/events.hpp"

#include "game/ui/automation/danger.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/map_keys.hpp"
#include "game/ui/input/panel_keys.hpp"
#include "game/ui/party/moves.hpp"
#include "game/ui/party/party_panel.hpp"
#include "game/ui/party/presence.hpp"
#include "game/ui/party/time_outs.hpp"
#include "game/ui/records/lanterns.hpp"
#include "game/ui/words/time_out.hpp"

namespace gloam::ui {
namespace {

using protocol::Key;

/// Returns to the panel from which this one was opened.
void go_back(Session& session) {
  const int choice = session.interface.choice;
  switch (session.interface.panel) {
    case Panel::item:
      return session.open(Panel::pack, choice);
    case Panel::description:
      return press_while_reading(session, Key::escape);
    case Panel::help_page:
      return session.open(Panel::help_index, choice);
    case Panel::bindings:
      return session.open(Panel::options, bindings_row);
    case Panel::binding:
      return session.open(Panel::bindings, choice);
    default:
      return session.close_panel();
  }
}

using KeyHandler = void (*)(Session&, Key);

KeyHandler handler_of(Panel panel) {
  switch (panel) {
    case Panel::choosing:
      return press_while_choosing;
    case Panel::map:
      return press_on_map;
    case Panel::direction:
      return press_for_direction;
    case Panel::aiming:
      return press_while_aiming;
    case Panel::examining:
    case Panel::surveying:
      return press_while_looking;
    case Panel::confirming:
      return press_to_confirm;
    case Panel::giving_up:
      return press_to_give_up;
    case Panel::orders:
      return press_in_orders;
    case Panel::party:
      return press_in_party;
    case Panel::pile:
      return press_in_pile;
    case Panel::pack:
      return press_in_pack;
    case Panel::item:
      return press_on_item;
    case Panel::spells:
      return press_in_spells;
    case Panel::skills:
      return press_in_skills;
    case Panel::shop:
    case Panel::guild:
      return press_in_trade;
    case Panel::floors:
      return press_in_floors;
    case Panel::finding:
      return press_while_finding;
    case Panel::help_keys:
    case Panel::help_index:
    case Panel::help_page:
    case Panel::help_search:
      return press_in_help;
    case Panel::options:
      return press_in_options;
    case Panel::bindings:
    case Panel::binding:
      return press_in_bindings;
    default:
      return press_while_reading;
  }
}

void dispatch(Session& session, Key key) {
  if (key == Key::escape && session.interface.panel != Panel::map) {
    go_back(session);
  } else {
    handler_of(session.interface.panel)(session, key);
  }
}

/// Whether holding its key down would go on spending turns in a fight.
bool can_be_held(Action action) {
  return heading_of(action) || hotbar_place(action) || action == Action::fight ||
         action == Action::wait || action == Action::fire || action == Action::strike ||
         action == Action::veil || action == Action::go_up || action == Action::go_down;
}

/// Whether the action would spend a turn without leaving the cell.
bool stays_put(const Session& session, Action action) {
  const auto heading = heading_of(action);
  return heading
             ? session.view().monster_at(session.view().self().at + heading->direction).has_value()
             : action == Action::fight || action == Action::wait || action == Action::fire ||
                   action == Action::strike;
}

/// Returns why a key on the map is refused. Esc lifts every guard.
Notice guard_against(const Session& session, Key key, Action action) {
  const Interface& interface = session.interface;
  const bool is_stopped =
      interface.guard == Notice::guard_health && can_be_held(action) && !hotbar_place(action);
  if (is_stopped || (interface.guard != Notice::none && key == interface.guarded_key)) {
    return interface.guard;
  }
  const rules::View view = session.view();
  return interface.guarded_key != Key::escape && session.options.is_on(Setting::held_key_guard) &&
                 can_be_held(action) && view.marked().contains(view.self().at) &&
                 stays_put(session, action)
             ? Notice::guard_marked
             : Notice::none;
}

void dispatch_with_guard(Session& session, Key key) {
  Interface& interface = session.interface;
  const Action action = session.options.bindings[key];
  if (interface.panel == Panel::map) {
    interface.notice = guard_against(session, key, action);
    if (interface.notice != Notice::none) {
      return;
    }
    interface.guard = Notice::none;
    interface.guarded_key = key;
  }
  if (!session.has_begun() || !session.options.is_on(Setting::held_key_guard)) {
    dispatch(session, key);
    return;
  }
  // The guard also covers aiming, because a held key opens the cursor and fires in turn.
  const bool may_be_held = key == interface.guarded_key && can_be_held(action);
  const auto before = may_be_held ? std::optional(Danger(session.view())) : std::nullopt;
  const int wounds = thresholds_passed(session.view().self());
  dispatch(session, key);
  if (interface.acted && thresholds_passed(session.view().self()) > wounds) {
    interface.guard = Notice::guard_health;
  } else if (interface.acted && before) {
    interface.guard =
        Danger(session.view()).reason_to_guard(*before, heading_of(action).has_value());
  }
}

void wait_for_time_out(Session& session) {
  if (!session.has_begun()) {
    session.interface.newcomer = {};
    session.begin();
  }
  session.close_panel();
  session.world.report({.kind = rules::EventKind::time_short, .detail = of_one_move});
  session.act({.verb = rules::Verb::wait});
}

/// Does what a key or a time-out asks, and marks what follows from it as news.
template <typename Deed>
void take_input(Session& session, Deed deed) {
  Interface& interface = session.interface;
  interface.notice = Notice::none;
  interface.refusal = rules::Refusal::none;
  interface.acted = false;
  const int turn = session.world.turns();
  const int events = session.world.journal().total();
  deed();
  if (session.world.turns() != turn) {
    interface.turn_before_key = turn;
  }
  if (session.world.journal().total() != events || session.world.turns() != turn) {
    interface.events_before_key = events;
  }
  if (interface.acted) {
    follow_spells(session);
  }
  if (session.world.is_over()) {
    session.close_panel();
  }
}

void press_as_member(Session& session, Key key) {
  if (note_presence(session)) {
    return;  // The key only brings the character back, since its player has not seen the map.
  }
  if (session.world.fate().outcome != rules::Outcome::playing &&
      session.interface.panel == Panel::map) {
    press_while_watching(session, key);
    return;
  }
  if (key == Key::escape && session.interface.panel == Panel::map) {
    session.teamwork.follows = no_seat;
    session.teamwork.ready.reset();
  }
  dispatch_with_guard(session, key);
}

std::optional<protocol::Fields> fields_of(const protocol::Event& event) {
  try {
    return protocol::Fields::decode(event.data);
  } catch (const protocol::FormatError&) {
    // The event stays in the log, so throwing here would make the game unplayable.
    return std::nullopt;
  }
}

void apply_options(Session& session, const std::optional<protocol::Fields>& fields) {
  if (fields) {
    session.set_options(Options::from(*fields));
  }
  if (!session.options.is_on(Setting::held_key_guard)) {
    session.interface.guard = Notice::none;
  }
}

// These three return false for an event that they ignore.

bool apply_for_anybody(Session& session, const protocol::Event& event) {
  using protocol::EventKind;
  if (event.kind == EventKind::options) {
    apply_options(session, fields_of(event));
  } else if (event.kind == EventKind::lantern) {
    receive_lantern(session, fields_of(event).value_or(protocol::Fields()));
  } else if (event.kind == EventKind::forced_end) {
    session.end(rules::Outcome::ended, event.data);
  } else {
    return false;
  }
  return true;
}

bool apply_alone(Session& session, const protocol::Event& event) {
  using protocol::EventKind;
  if (event.kind == EventKind::key && !session.leaving) {
    take_input(session, [&] { dispatch_with_guard(session, event.key()); });
  } else if (event.kind == EventKind::time_out && !session.leaving) {
    take_input(session, [&] { wait_for_time_out(session); });
  } else {
    return apply_for_anybody(session, event);
  }
  return true;
}

bool apply_to_party(Session& session, const protocol::Event& event) {
  using protocol::EventKind;
  const PartysBearings before = take_bearings(session);
  const auto take = [&](auto deed) {
    take_input(session, [&] {
      deed();
      move_others(session);
    });
    follow_up_members(session, before);
  };
  if (event.kind == EventKind::key && !session.leaving) {
    take([&] { press_as_member(session, event.key()); });
  } else if (event.kind == EventKind::time_out) {
    take([&] { time_out_late_members(session, event.value); });
  } else if (event.kind == EventKind::halt) {
    take([&] { call_halt(session); });
  } else if (event.kind == EventKind::attach) {
    take([&] { note_attach(session, event.value); });
  } else if (event.kind == EventKind::detach) {
    take([&] { session.teamwork.is_connected = false; });
  } else if (event.kind == EventKind::party) {
    name_members(session, fields_of(event).value_or(protocol::Fields()));
  } else {
    return apply_for_anybody(session, event);
  }
  return true;
}

}  // namespace

void apply_event(Session& session, const protocol::Event& event) {
  if (session.world.is_over() || event.seat >= session.world.party_size()) {
    return;
  }
  const AsMember sender(session, event.seat);
  if (event.kind == protocol::EventKind::attach) {
    session.leaving = false;
  }
  if (session.is_party() ? !apply_to_party(session, event) : !apply_alone(session, event)) {
    return;
  }
  if (++session.interface.events >= most_game_events && !session.world.is_over()) {
    session.end(rules::Outcome::ended, "ran out of keys");
  }
}

}  // namespace gloam::ui
