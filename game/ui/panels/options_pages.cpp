#include <algorithm>

#include "game/ui/input/lists.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {

void show_options(const Pane& whole, const Session& session) {
  constexpr int detail_rows = 3;
  const int chosen = session.interface.choice;
  std::vector<Row> rows;
  for (const Setting setting : content::all<Setting>) {
    const SettingKind& kind = about(setting);
    std::string values;
    for (int value = 0; value < kind.values.size(); ++value) {
      values += fill(value == session.options[setting] ? "[{}]" : " {} ", {kind.values[value]});
    }
    std::ranges::replace(values, '_', ' ');
    rows.push_back({.text = std::string(kind.label), .note = values});
  }
  rows.push_back({.text = "Change the keys"});
  rows.push_back({.text = "Restore every default"});
  const std::string_view details =
      chosen == bindings_row ? "Enter lists every action, to give it keys or take them away."
      : chosen == reset_row  ? "Enter puts back all the options and keys as they first were."
                             : about(static_cast<Setting>(chosen)).description;
  const Pane pane = open_page(whole, session,
                              {"Options", "Kept from game to game",
                               "`Up` `Down` choose  `Left` `Right` `Enter` change  `Esc` back"},
                              narrow_page);
  draw_rows(pane, rows, chosen, {{std::string(details)}}, detail_rows);
}

void show_bindings(const Pane& whole, const Session& session) {
  std::vector<Row> rows;
  for (int index = 0; index < rebindable_actions; ++index) {
    const auto action = static_cast<Action>(index);
    std::string keys;
    for (const protocol::Key key : session.options.bindings.keys_of(action)) {
      keys += protocol::name(key) + "  ";
    }
    rows.push_back(
        {.text = std::string(about(action).label), .note = keys.empty() ? "(no key)" : keys});
  }
  const std::string hints =
      session.interface.panel == Panel::binding
          ? fill("Press the new key for `{}`, or `Esc`", {rows[session.interface.choice].text})
          : "`Up` `Down` choose  `Enter` add a key  `Backspace` clear  `Esc` back";
  draw_rows(open_page(whole, session, {.title = "Keys", .hints = hints}, narrow_page), rows,
            session.interface.choice);
}

}  // namespace gloam::ui::panels
