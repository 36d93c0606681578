#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/panels/layout.hpp"
#include "game/ui/panels/notices.hpp"
#include "game/ui/panels/panels.hpp"
#include "game/ui/party/moves.hpp"
#include "game/ui/party/party_words.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

constexpr int least_prompt_width = 80;

struct MapHint {
  Action action;
  std::string word;
};

/// What is worth doing here and now comes first, and the rest as far as there is room.
std::vector<MapHint> hints_on_map(const rules::View& view) {
  std::vector<MapHint> hints{{Action::explore, "explore"}, {Action::fight, "fight"}};
  const auto add_if = [&](bool apt, Action action, std::string_view word) {
    if (apt) {
      hints.push_back({action, std::string(word)});
    }
  };
  bool can_learn = false;
  for (const content::Skill skill : content::all<content::Skill>) {
    can_learn = can_learn || view.why_not_learn(skill) == rules::Refusal::none;
  }
  const bool in_company = view.monsters_in_view() > 0 && !view.sightings()[0].is_ally;
  add_if(!view.companions().empty(), Action::orders, "party");
  add_if(view.floor().loot_at(view.self().at).has_value(), Action::take, "pick up");
  add_if(in_company && view.self()[rules::Attribute::shot_range] > 0, Action::fire, "shoot");
  add_if(in_company && view.spell_count() > 0, Action::cast, "cast");
  if (const auto words = view.parley()) {
    hints.push_back({Action::parley, fill("speak {}%", {words->percent})});
  }
  add_if(!in_company && can_learn, Action::skills, "learn");
  add_if(!in_company, view.has_ember() ? Action::go_up : Action::go_down,
         view.has_ember() ? "up" : "down");
  add_if(!in_company, Action::rest, "rest");
  hints.insert(hints.end(), {{Action::pack, "items"},
                             {Action::examine, "examine"},
                             {Action::veil, view.is_veiled() ? "unveil" : "veil"},
                             {Action::map, "map"},
                             {Action::sheet, "character"},
                             {Action::find, "find"},
                             {Action::options, "options"}});
  return hints;
}

std::string map_hints(const Session& session, int width) {
  constexpr int backticks = 2;
  const std::string help = "`?` help";
  std::string text;
  int room = width - width_of(help) + backticks - 1;
  const auto add = [&](const std::string& hint) {
    room -= width_of(hint) - backticks + 2;
    text += room >= 0 ? hint + "  " : "";
  };
  if (const rules::Resident* resident = neighbour(session.view())) {
    add(about(resident->person).trade == content::Trade::none ? "`Enter` talk" : "`Enter` trade");
  }
  for (const MapHint& hint : hints_on_map(session.view())) {
    add(fill("{} {}", {panels::key_hint(session, hint.action), hint.word}));
  }
  return text + help;
}

std::string panel_hints(const Session& session, int width) {
  const Interface& interface = session.interface;
  const bool e_steps = heading_of(session.options.bindings, protocol::key_of('e')).has_value();
  switch (interface.panel) {
    case Panel::map:
      return map_hints(session, std::max(width, least_prompt_width));
    case Panel::choosing:
      return "  `Enter` begin  `Up` `Down` or a letter  `Tab` people  `*` random  `?` help  `S` "
             "leave";
    case Panel::direction:
      return fill("{} which way?  `Esc` cancel",
                  {interface.purpose == Action::run      ? "Run"
                   : interface.purpose == Action::dig    ? "Dig"
                   : interface.purpose == Action::orders ? "Hand it"
                                                         : "Shut what lies"});
    case Panel::aiming:
      return fill("Move the cursor  `Tab` next target  {} or `Enter` let fly  `Esc` cancel",
                  {"`" + protocol::name(interface.guarded_key) + "`"});
    case Panel::examining:
      return session.is_party() ? "Move the cursor  `Tab` next  `!` mark  `v` more  `Enter` travel "
                                  "there  `Esc` back"
                                : "Move the cursor  `Tab` next monster  `v` more  `Enter` travel "
                                  "there  `Esc` back";
    case Panel::surveying:
      return fill(
          "`Enter` travel  `<` `>` stairs  `*` items  `_` people  `{}` exclude  `v` more  `Esc` "
          "back",
          {e_steps ? "-" : "e"});
    default:
      return "";
  }
}

}  // namespace

void draw_prompt(const Pane& row, const Session& session) {
  if (session.interface.panel == Panel::giving_up) {
    const int x = row.write(0, 0,
                            session.is_party() ? "Leave this party for good? Type yes and Enter: "
                                               : "Give up this game for good? Type yes and Enter: ",
                            styles::alarm);
    row.show_cursor(row.write(x, 0, session.typed), 0);
  } else if (const std::string notice = panels::notice_text(session); !notice.empty()) {
    row.write_keys(0, 0, keeps_others_waiting(session) ? "Your move. " + notice : notice,
                   styles::title);
  } else if (const std::string turn = party_prompt(session); !turn.empty()) {
    row.write_keys(0, 0, turn, styles::title);
  } else {
    row.write_keys(0, 0, panel_hints(session, row.width), styles::quiet);
  }
}

std::vector<Hotspot> hints_for_pad(const Session& session) {
  std::vector<MapHint> hints = hints_on_map(session.view());
  hints.insert(hints.end(), {{Action::skills, "skills"},
                             {Action::cast, "cast"},
                             {Action::fire, "shoot"},
                             {Action::take, "pick up"},
                             {Action::rest, "rest"},
                             {Action::history, "messages"},
                             {Action::travel, "go to floor"},
                             {Action::leave, "save"}});
  std::vector<Hotspot> offers;
  for (const auto& [action, word] : hints) {
    std::vector<protocol::Key> keys = session.options.bindings.keys_of(action);
    keys.resize(std::min<std::size_t>(keys.size(), 1));
    if (!keys.empty() && std::ranges::count(offers, keys, &Hotspot::keys) == 0) {
      offers.push_back({.keys = keys, .label = word});
    }
  }
  // The hotbar comes after exploring and fighting.
  auto place = offers.begin() + std::min<std::ptrdiff_t>(2, std::ssize(offers));
  const auto entries = hotbar_entries(session);
  for (int slot = 0; slot < hotbar_size; ++slot) {
    const auto keys = session.options.bindings.keys_of(hotbar_action(slot));
    if (!entries[slot].label.empty() && !keys.empty()) {
      place = offers.insert(place, {.keys = {keys.front()}, .label = entries[slot].label}) + 1;
    }
  }
  return offers;
}

}  // namespace gloam::ui
