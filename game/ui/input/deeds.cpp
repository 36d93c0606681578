#include "game/ui/input/deeds.hpp"

#include "game/content/story/person.hpp"
#include "game/ui/automation/explore.hpp"
#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/targets.hpp"

namespace gloam::ui {
namespace {

using content::Terrain;
using core::Point;
using rules::Verb;

void ask_first(Session& session, const rules::Command& command) {
  session.interface.pending = command;
  session.open(Panel::confirming);
}

/// Nothing is chosen at first, so that a held key buys nothing.
void open_trade(Session& session, const rules::Resident& resident) {
  const content::Trade trade = about(resident.person).trade;
  if (trade != content::Trade::none) {
    session.interface.cursor = resident.at;
    session.open(trade == content::Trade::guild ? Panel::guild : Panel::shop, no_row);
  }
}

bool is_onward_with_ember(const rules::View& view, const rules::ExitView& exit) {
  return view.has_ember() && exit.way == rules::Way::onward;
}

void go_without_stairs(Session& session, Terrain stairs) {
  const rules::View view = session.view();
  const content::Role role = about(view.place()).role;
  const bool down = stairs == Terrain::stairs_down;
  if (role == content::Role::arena || (role == content::Role::town && view.has_ember())) {
    explore(session);
  } else if (view.has_ember() || (down && role == content::Role::town)) {
    seek_way_onward(session);
  } else if (!down && view.floor().id().stage == 0) {
    session.refuse(rules::Refusal::no_way_back);
  } else {
    const bool is_last =
        down && role != content::Role::yard && floors_after(view.mode(), view.floor().id()).empty();
    session.interface.notice = is_last ? Notice::no_deeper : Notice::stairs_unknown;
  }
}

}  // namespace

void step_by_hand(Session& session, Point cell) {
  const rules::View view = session.view();
  const rules::Command step{.verb = Verb::step, .target = cell};
  const auto monster = view.monster_at(cell);
  if (monster && !monster->is_ally && !session.options.is_on(Setting::bump_to_attack)) {
    session.interface.notice = Notice::bump_is_off;
  } else if (view.terrain(cell) == Terrain::altar) {
    session.interface.purpose = Action::none;
    session.interface.cursor = cell;
    session.open(Panel::pack, no_row);
  } else if (is_rash_step(view, cell)) {
    ask_first(session, step);
  } else {
    const bool talks =
        view.terrain(cell) == Terrain::resident && !view.self().has(rules::Status::confused);
    if (session.act(step) && talks) {
      if (const rules::Resident* resident = view.floor().resident_at(cell)) {
        open_trade(session, *resident);
      }
    }
  }
}

void run_by_hand(Session& session, Point direction) {
  const rules::View view = session.view();
  const Point ahead = view.self().at + direction;
  if (view.known_passable().contains(ahead) && !is_rash_step(view, ahead)) {
    run(session, direction);
  } else {
    step_by_hand(session, ahead);
  }
}

void deal_with_neighbour(Session& session) {
  const rules::Resident* resident = neighbour(session.view());
  if (resident == nullptr) {
    return;
  }
  if (resident->times_met > 0 && about(resident->person).trade != content::Trade::none) {
    open_trade(session, *resident);
  } else {
    step_by_hand(session, resident->at);
  }
}

void use_stairs(Session& session, Terrain stairs) {
  const rules::View view = session.view();
  core::CellSet usable;
  rules::Refusal refusal = rules::Refusal::none;
  for (const rules::ExitView& exit : view.floor().exits()) {
    const auto terrain = view.terrain(exit.at);
    // A side delve has one way out, whichever key asks for it.
    const bool is_meant = terrain == stairs || is_onward_with_ember(view, exit) ||
                          about(view.place()).role == content::Role::delve ||
                          (terrain == Terrain::portal && exit.at == view.self().at);
    if (is_meant) {
      usable.set(exit.at, exit.refusal == rules::Refusal::none);
      refusal = exit.refusal;
    }
  }
  const rules::Command leave{.verb = Verb::leave};
  if (usable.contains(view.self().at)) {
    if (chooses_a_branch(view, *exit_here(view))) {
      ask_first(session, leave);
    } else {
      session.act(leave);
    }
  } else if (view.has_ember() && about(view.place()).role == content::Role::ascent) {
    seek_way_onward(session);
  } else if (!usable.empty()) {
    travel(session, usable);
  } else if (refusal != rules::Refusal::none && !view.has_ember()) {
    session.refuse(refusal);
  } else {
    go_without_stairs(session, stairs);
  }
}

void aim_or_act(Session& session, rules::Command command, bool at_once) {
  const rules::View view = session.view();
  session.close_panel();
  command.target = view.self().at;
  if (const rules::Refusal refusal = why_not_start(view, command);
      refusal != rules::Refusal::none) {
    session.refuse(refusal);
    return;
  }
  const auto aim = aim_of(view, command);
  if (aim && session.options.aiming() != Aiming::by_hand) {
    command.target = first_target(view, command);
  }
  const bool is_settled = aim && at_once && session.options.aiming() == Aiming::instant &&
                          command.target != view.self().at &&
                          !endangered_ally(view, aim->working, command.target);
  if (!aim || is_settled) {
    session.act(command);
    return;
  }
  session.interface.pending = command;
  session.interface.cursor = command.target;
  session.open(Panel::aiming);
}

void use_shortcut(Session& session, int place) {
  const Shortcut shortcut = session.hotbar.places[place];
  if (shortcut.kind == Shortcut::Kind::none) {
    session.interface.notice = Notice::empty_shortcut;
  } else if (const auto slot = slot_of(session, shortcut)) {
    aim_or_act(
        session,
        {.verb = shortcut.kind == Shortcut::Kind::spell ? Verb::cast : Verb::use, .slot = *slot},
        true);
  } else {
    session.interface.notice = Notice::shortcut_gone;
  }
}

void leave_lure(Session& session) {
  const rules::View view = session.view();
  for (const int slot : listed_slots(view, Action::take_off)) {
    if (view.pack(slot).category == content::Category::lantern) {
      session.act({.verb = Verb::drop, .slot = slot});
      return;
    }
  }
  session.refuse(rules::Refusal::no_lantern);
}

void shut_something(Session& session) {
  const auto cells = things_to_shut(session.view());
  if (cells.empty()) {
    session.refuse(rules::Refusal::nothing_to_shut);
  } else if (cells.size() == 1) {
    session.act({.verb = Verb::shut, .target = cells[0]});
  } else {
    session.open(Panel::direction);
  }
}

}  // namespace gloam::ui
