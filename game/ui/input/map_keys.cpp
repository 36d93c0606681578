#include "game/ui/input/map_keys.hpp"

#include "game/ui/automation/explore.hpp"
#include "game/ui/automation/fight.hpp"
#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/deeds.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/skill_cursor.hpp"

namespace gloam::ui {
namespace {

using rules::Verb;

void open_pack(Session& session, Action purpose) {
  const rules::View view = session.view();
  if (!listed_slots(view, purpose).empty()) {
    session.open(Panel::pack);
  } else {
    session.interface.notice =
        listed_slots(view, Action::pack).empty() ? Notice::pack_empty : Notice::nothing_suitable;
  }
}

void take_or_choose(Session& session) {
  if (pile_here(session.view()).size() > 1) {
    session.open(Panel::pile);
  } else {
    session.act({.verb = Verb::take});
  }
}

void open_cursor(Session& session, Panel panel) {
  const rules::View view = session.view();
  const bool on_monster = panel == Panel::examining && view.monsters_in_view() > 0;
  session.interface.cursor = on_monster ? view.sightings()[0].at : view.self().at;
  session.open(panel);
}

void open_spells(Session& session) {
  if (session.view().spell_count() > 0) {
    session.open(Panel::spells);
  } else {
    session.interface.notice = Notice::no_spells;
  }
}

/// The panel of an action that does nothing but open one.
std::optional<Panel> panel_of(Action action) {
  constexpr auto panels = std::to_array<std::pair<Action, Panel>>({
      {Action::run, Panel::direction},
      {Action::dig, Panel::direction},
      {Action::travel, Panel::floors},
      {Action::find, Panel::finding},
      {Action::orders, Panel::orders},
      {Action::sheet, Panel::sheet},
      {Action::discoveries, Panel::discoveries},
      {Action::history, Panel::history},
      {Action::help, Panel::help_keys},
      {Action::options, Panel::options},
      {Action::give_up, Panel::giving_up},
  });
  for (const auto& [opener, panel] : panels) {
    if (opener == action) {
      return panel;
    }
  }
  return std::nullopt;
}

void obey(Session& session, Action action) {
  switch (action) {
    case Action::wait:
      session.act({.verb = Verb::wait});
      return;
    case Action::veil:
      session.act({.verb = Verb::veil});
      return;
    case Action::parley:
      session.act({.verb = Verb::parley});
      return;
    case Action::rest:
      return rest(session);
    case Action::explore:
      return explore(session);
    case Action::fight:
      return fight_nearest(session);
    case Action::go_up:
      return use_stairs(session, content::Terrain::stairs_up);
    case Action::go_down:
      return use_stairs(session, content::Terrain::stairs_down);
    case Action::map:
      return open_cursor(session, Panel::surveying);
    case Action::examine:
      return open_cursor(session, Panel::examining);
    case Action::take:
      return take_or_choose(session);
    case Action::strike:
      return aim_or_act(session, {.verb = Verb::strike}, true);
    case Action::fire:
      return aim_or_act(session, {.verb = Verb::shoot}, true);
    case Action::douse:
      return aim_or_act(session, {.verb = Verb::douse});
    case Action::cast:
      return open_spells(session);
    case Action::lure:
      return leave_lure(session);
    case Action::shut:
      return shut_something(session);
    case Action::skills:
      return session.open(Panel::skills, content::index(first_skill_shown(session.view())));
    case Action::leave:
      session.leaving = true;
      return;
    case Action::none:
      session.interface.notice = Notice::unknown_key;
      return;
    default:
      return open_pack(session, action);
  }
}

}  // namespace

void press_on_map(Session& session, protocol::Key key) {
  const Action action = session.options.bindings[key];
  session.interface.purpose = action;
  if (const auto heading = heading_of(action)) {
    if (heading->far) {
      run_by_hand(session, heading->direction);
    } else {
      step_by_hand(session, session.view().self().at + heading->direction);
    }
  } else if (const auto place = hotbar_place(action)) {
    use_shortcut(session, *place);
  } else if (const auto panel = panel_of(action)) {
    session.open(*panel == Panel::orders && session.is_party() ? Panel::party : *panel);
  } else if (key == protocol::Key::enter) {
    deal_with_neighbour(session);
  } else if (action != Action::none || (key != protocol::Key::escape && ascii(key) != ' ')) {
    obey(session, action);
  }
}

}  // namespace gloam::ui
