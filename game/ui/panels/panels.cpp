#include "game/ui/panels/panels.hpp"

#include "game/ui/automation/routes.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/panels/notices.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/examine.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

std::string name_of_aimed(const rules::View& view, const rules::Command& command) {
  switch (command.verb) {
    case rules::Verb::cast:
      return std::string(about(view.spell(command.slot).spell).name);
    case rules::Verb::use:
      return item_name(view.pack(command.slot));
    case rules::Verb::douse:
      return "water from your flask";
    case rules::Verb::shoot:
      return "a shot";
    default:
      return "a blow";
  }
}

/// Returns empty if it does no harm that the player knows of.
std::string odds_of_aimed(const rules::View& view, const rules::Command& command, const Aim& aim,
                          const rules::Sighting& monster) {
  const bool is_weapon = command.verb == rules::Verb::shoot || command.verb == rules::Verb::strike;
  const rules::Odds odds = is_weapon ? view.odds_against(monster, command.verb == rules::Verb::shoot
                                                                      ? rules::Blow::shot
                                                                      : rules::Blow::plain)
                                     : view.odds_against(monster, aim.working, aim.power_percent);
  for (const content::Effect& effect : aim.working.effects) {
    if (effect.deed == content::Deed::lull || effect.deed == content::Deed::charm) {
      const rules::Actor& actor = view.examine(monster);
      return actor[content::Attribute::fearless] > 0 ? ": it is fearless, and will be unmoved"
             : effect.deed == content::Deed::charm && actor.is_unique()
                 ? ": it is unique, and will be unmoved"
                 : ": sure to work";
    }
  }
  return odds.dice == 0 ? "" : ": " + odds_text(odds);
}

/// False for a working that is meant for friends or the ground, such as a summoning or a leap.
bool needs_an_enemy(const content::Working& working) {
  return working.touches != content::Touches::friends &&
         (working.effects.empty() || working.effects[0].deed < content::Deed::leap);
}

std::vector<Message> aiming_paragraphs(const Session& session) {
  const rules::View view = session.view();
  const rules::Command& command = session.interface.pending;
  const core::Point cursor = session.interface.cursor;
  const Aim aim = *aim_of(view, command);
  const bool has_numbers =
      (command.verb == rules::Verb::cast || command.verb == rules::Verb::use) &&
      !aim.working.effects.empty();
  std::vector<Message> paragraphs{
      {fill("Aiming {}{}.", {name_of_aimed(view, command),
                             has_numbers ? ": " + describe(aim.working, aim.power_percent) : ""}),
       Tone::story}};
  if (const rules::Refusal refusal = view.why_not_aim(aim.working, cursor);
      refusal != rules::Refusal::none) {
    paragraphs.push_back({cursor == view.self().at ? "Move the cursor to a target."
                                                   : panels::refusal_text(session, refusal),
                          Tone::warning});
    return paragraphs;
  }
  if (const auto ally = endangered_ally(view, aim.working, cursor)) {
    paragraphs.push_back(
        {fill("Take care: {} is in the way!", {the(rules::who_is(ally->kind), true)}), Tone::bad});
  }
  const core::CellSet hit = view.cells_hit(aim.working, cursor);
  std::string victims;
  for (const rules::Sighting& monster : view.sightings()) {
    if (!monster.is_ally && hit.contains(monster.at)) {
      victims +=
          fill("{} ({}% left){}. ", {capitalised(monster_name(monster.kind, monster.rank)),
                                     monster.vitality, odds_of_aimed(view, command, aim, monster)});
    }
  }
  if (!victims.empty()) {
    paragraphs.push_back({victims});
  } else if (needs_an_enemy(aim.working)) {
    paragraphs.push_back({"It would touch no enemy that you can see.", Tone::quiet});
  }
  return paragraphs;
}

}  // namespace

void draw_panel(const Pane& pane, const Session& session) {
  using namespace panels;
  switch (session.interface.panel) {
    case Panel::confirming:
      return show_question(pane, session);
    case Panel::orders:
      return show_orders(pane, session);
    case Panel::party:
      return show_party(pane, session);
    case Panel::pile:
      return show_pile(pane, session);
    case Panel::pack:
      return show_pack(pane, session);
    case Panel::item:
      return show_item(pane, session);
    case Panel::spells:
      return show_spells(pane, session);
    case Panel::skills:
      return show_skills(pane, session);
    case Panel::shop:
      return show_shop(pane, session);
    case Panel::guild:
      return show_guild(pane, session);
    case Panel::sheet:
    case Panel::discoveries:
    case Panel::description:
      return show_text(pane, session);
    case Panel::floors:
      return show_floors(pane, session);
    case Panel::finding:
      return show_finds(pane, session);
    case Panel::history:
      return show_history(pane, session);
    case Panel::help_keys:
      return show_keys(pane, session);
    case Panel::help_index:
      return show_help_index(pane, session);
    case Panel::help_page:
      return show_help_page(pane, session);
    case Panel::help_search:
      return show_help_search(pane, session);
    case Panel::options:
      return show_options(pane, session);
    case Panel::bindings:
    case Panel::binding:
      return show_bindings(pane, session);
    default:
      return;
  }
}

std::vector<Message> panel_paragraphs(const Session& session) {
  const Interface& interface = session.interface;
  if (interface.panel == Panel::aiming) {
    return aiming_paragraphs(session);
  }
  if (interface.panel == Panel::examining || interface.panel == Panel::surveying) {
    std::vector<Message> paragraphs = describe_cell(session.view(), interface.cursor);
    if (const auto loot = session.view().floor().loot_at(interface.cursor);
        loot && loot->is(content::Item::lost_lantern) &&
        loot->stack.charges < session.fallen.size()) {
      paragraphs.front().text =
          fill("The lantern of {}.", {session.fallen[loot->stack.charges].player});
    } else if (loot && loot->is(content::Item::lost_lantern) && session.is_party()) {
      paragraphs = {{fill("The lantern of {}.", {session.names[loot->stack.charges]}), Tone::story},
                    {"Carry it to a lit brazier to bring them back. That costs the flame, half of "
                     "your oil and a fifth of their health."}};
    }
    if (const auto companion = session.view().companion_at(interface.cursor)) {
      const rules::Hero& hero = session.world.party[companion->seat].hero;
      paragraphs = {
          {fill("{}, the {} {}.", {session.names[companion->seat], about(hero.people).name,
                                   about(hero.background).name}),
           Tone::story},
          {"Walk into a companion to change places. Your shots and spells pass them by."}};
    }
    if (session.excluded().contains(interface.cursor)) {
      paragraphs.push_back({"You have excluded this place from travel.", Tone::warning});
    }
    return paragraphs;
  }
  return {};
}

Highlights highlights_of(const Session& session) {
  const rules::View view = session.view();
  const Interface& interface = session.interface;
  Highlights highlights{.excluded = session.excluded() & view.known()};
  session.world.everybody().for_each([&](int seat) {
    if (const Destination& mark = session.member(seat).teamwork.mark;
        mark.is_set && mark.floor == view.floor().id()) {
      highlights.pointed_out.insert(mark.cell);
    }
  });
  if (interface.panel == Panel::aiming) {
    const content::Working working = aim_of(view, interface.pending)->working;
    highlights.cursor = interface.cursor;
    highlights.is_refused = view.why_not_aim(working, interface.cursor) != rules::Refusal::none;
    if (!highlights.is_refused) {
      highlights.hit = view.cells_hit(working, interface.cursor);
    }
  } else if (interface.panel == Panel::confirming && interface.pending.verb == rules::Verb::step) {
    highlights.cursor = interface.pending.target;
  } else if (interface.panel == Panel::confirming || interface.panel == Panel::pile ||
             interface.panel == Panel::orders || interface.panel == Panel::party) {
    highlights.cursor = view.self().at;
  } else if (interface.panel == Panel::examining) {
    highlights.cursor = interface.cursor;
  } else if (interface.panel == Panel::surveying) {
    highlights.cursor = interface.cursor;
    highlights.route = Router(session).route_to(approaches_to(view, interface.cursor));
  }
  return highlights;
}

}  // namespace gloam::ui
