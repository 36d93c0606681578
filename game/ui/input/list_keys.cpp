#include <algorithm>

#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/deeds.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/panel_keys.hpp"
#include "game/ui/input/skill_cursor.hpp"
#include "game/ui/party/party_panel.hpp"
#include "game/ui/words/item_names.hpp"

namespace gloam::ui {
namespace {

using protocol::Key;
using rules::Verb;

enum class Picked : std::uint8_t { nothing, by_letter, by_enter };

/// Moves the cursor of a list. `lettered` is the row that the key names, if it names one.
Picked pick_row(Session& session, Key key, int rows, std::optional<int> lettered) {
  int& row = session.interface.choice;
  if (slot_of_letter(ascii(key))) {
    if (!lettered || *lettered >= rows) {
      return Picked::nothing;
    }
    row = *lettered;
    return Picked::by_letter;
  }
  row = moved_in_list(row, rows, key).value_or(row);
  return key == Key::enter && row >= 0 && row < rows ? Picked::by_enter : Picked::nothing;
}

Picked pick_row(Session& session, Key key, int rows) {
  return pick_row(session, key, rows, slot_of_letter(ascii(key)));
}

/// Letters name rows, even if they are bound to the hotbar.
std::optional<int> hotbar_place_of(const Session& session, Key key) {
  return slot_of_letter(ascii(key)) ? std::nullopt : hotbar_place(session.options.bindings[key]);
}

void drop_item(Session& session, int slot) {
  session.close_panel();
  session.act({.verb = Verb::drop, .slot = slot});
}

}  // namespace

void press_in_pack(Session& session, Key key) {
  Interface& interface = session.interface;
  const auto slots = listed_slots(session.view(), interface.purpose);
  const auto* named = std::ranges::find(slots, slot_of_letter(ascii(key)).value_or(no_row));
  if (const auto place = hotbar_place_of(session, key); place && interface.choice != no_row) {
    assign(session.hotbar, *place, shortcut_to_item(session, slots[interface.choice]));
    return;
  }
  const Picked picked =
      pick_row(session, key, slots.size(), static_cast<int>(named - slots.begin()));
  if (picked == Picked::nothing) {
    return;
  }
  const int slot = slots[interface.choice];
  if (interface.purpose == Action::pack) {
    interface.pending.slot = slot;
    session.open(Panel::item, interface.choice);
  } else if (interface.purpose == Action::drop) {
    drop_item(session, slot);
  } else if (interface.purpose == Action::orders) {
    hand_over(session, slot);
  } else if (interface.purpose != Action::none) {
    aim_or_act(session, {.verb = Verb::use, .slot = slot});
  } else if (picked == Picked::by_enter) {
    session.close_panel();
    session.act({.verb = Verb::offer, .target = interface.cursor, .slot = slot});
  }
}

void press_on_item(Session& session, Key key) {
  const int slot = session.interface.pending.slot;
  const Action action = session.options.bindings[key];
  if (ascii(key) == 'd' || action == Action::drop) {
    drop_item(session, slot);
  } else if (key == Key::enter || (action >= Action::use && action <= Action::take_off)) {
    aim_or_act(session, {.verb = Verb::use, .slot = slot});
  } else if (const auto place = hotbar_place(action)) {
    assign(session.hotbar, *place, shortcut_to_item(session, slot));
  }
}

void press_in_pile(Session& session, Key key) {
  const rules::View view = session.view();
  const int rows = pile_here(view).size();
  if (ascii(key) == ',') {
    session.close_panel();
    int left = rows;
    play_automatically(session, [&](const rules::View&) {
      return left-- > 0 ? NextCommand({.verb = Verb::take}) : std::nullopt;
    });
  } else if (pick_row(session, key, rows) != Picked::nothing) {
    const int row = session.interface.choice;
    session.close_panel();
    session.act({.verb = Verb::take, .slot = row});
  }
}

void press_in_spells(Session& session, Key key) {
  const int& row = session.interface.choice;
  if (const auto place = hotbar_place_of(session, key)) {
    assign(session.hotbar, *place, shortcut_to_spell(session, row));
  } else if (pick_row(session, key, session.view().spell_count()) != Picked::nothing) {
    aim_or_act(session, {.verb = Verb::cast, .slot = row});
  }
}

void press_in_skills(Session& session, Key key) {
  auto skill = static_cast<content::Skill>(session.interface.choice);
  if (key == Key::enter) {
    session.act({.verb = Verb::learn, .slot = session.interface.choice});
  } else if (key == Key::tab || ascii(key) == '>') {
    skill = top_of_tree_after(skill, 1);
  } else if (key == shifted(Key::tab) || ascii(key) == '<') {
    skill = top_of_tree_after(skill, -1);
  } else if (ascii(key) == ' ') {
    skill = next_in_tree(skill);
  } else if (const auto heading = heading_of(session.options.bindings, key)) {
    skill = skill_towards(skill, heading->direction);
  }
  session.interface.choice = content::index(skill);
}

void press_in_trade(Session& session, Key key) {
  const Interface& interface = session.interface;
  const rules::View view = session.view();
  const auto wares = listed_wares(session);
  const bool is_guild = interface.panel == Panel::guild;
  if (pick_row(session, key, is_guild ? view.bounties().size() : wares.size()) !=
      Picked::by_enter) {
    return;
  }
  const core::Point stood = view.self().at;
  session.act({.verb = is_guild ? Verb::accept : Verb::buy,
               .target = interface.cursor,
               .slot = is_guild ? interface.choice : wares[interface.choice].slot});

  if (view.self().at != stood || (interface.acted && refuses_near_enemy(session))) {
    session.close_panel();
  }
}

void press_in_orders(Session& session, Key key) {
  constexpr int orders = content::index(rules::Order::hold) + 1;
  if (pick_row(session, key, orders) != Picked::nothing) {
    const int order = session.interface.choice;
    session.close_panel();
    session.act({.verb = Verb::order, .slot = order});
  }
}

void press_in_floors(Session& session, Key key) {
  const std::vector<Destination> floors = listed_floors(session);
  if (pick_row(session, key, static_cast<int>(floors.size())) != Picked::nothing) {
    session.destination = floors[session.interface.choice];
    session.close_panel();
    travel_to_destination(session);
  }
}

}  // namespace gloam::ui
