#include <algorithm>

#include "game/ui/help/help.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

/// Draws the keys that step as a compass: the letters if they are bound, and otherwise the keypad.
void draw_compass(const Pane& pane, const Bindings& bindings) {
  pane.write(2, 1, "@", styles::title);
  for (int way = 0; way < static_cast<int>(core::directions.size()); ++way) {
    const std::string name = bindings.key_name(static_cast<Action>(way));
    const core::Point offset = core::directions[way];
    pane.write(2 + 2 * offset.x, 1 + offset.y, name.size() == 1 ? name : " ", styles::key);
  }
}

void draw_key_column(const Pane& pane, const Session& session, std::string_view title, Action first,
                     Action last) {
  constexpr int key_width = 7;
  pane.write(0, 0, title, styles::title);
  for (int index = content::index(first); index <= content::index(last); ++index) {
    const auto action = static_cast<Action>(index);
    const int y = 1 + index - content::index(first);
    const bool is_bound = !session.options.bindings.keys_of(action).empty();
    pane.write(0, y,
               is_bound ? session.options.bindings.key_name(action).substr(0, key_width) : "-",
               styles::key);
    pane.write(key_width, y, about(action).label);
  }
}

void draw_help_line(const Pane& pane, int y, std::string_view line) {
  if (line.starts_with('=')) {
    pane.write_keys(0, y, line.substr(std::min(line.find_first_not_of("= "), line.size())),
                    styles::title);
  } else {
    pane.write_keys(0, y, line);
  }
}

}  // namespace

void show_keys(const Pane& whole, const Session& session) {
  const Pane pane = open_page(
      whole, session,
      {.title = "Help: the keys",
       .hints = "`Enter` how to play, lists and lore  `/` search  `=` change keys  `Esc` back"},
      narrow_page);
  draw_compass(pane, session.options.bindings);
  pane.write(8, 0, "These keys, the arrows and the keypad step. Walk into a thing to");
  pane.write(8, 1, "strike it, open it, light it or talk to it.");
  pane.write_keys(
      8, 2,
      fill("{} use the hotbar. `Esc` cancels, and `Ctrl-R` repaints.", {hotbar_hint(session)}));
  const auto column = [&](int index, int y) {
    return pane.part(index * 25, y, 26, pane.height - y);
  };
  draw_key_column(column(0, 4), session, "Getting about", Action::run, Action::examine);
  draw_key_column(column(1, 4), session, "Things", Action::pack, Action::take_off);
  draw_key_column(column(2, 4), session, "Deeds", Action::strike, Action::orders);
  draw_key_column(column(0, 17), session, "Pages", Action::skills, Action::history);
  draw_key_column(column(2, 17), session, "The game", Action::help, Action::give_up);
  const Pane server = column(1, 17);
  server.write(0, 0, "On a server", styles::title);
  server.write_keys(0, 1, "`Ctrl-T` Chat");
  server.write_keys(0, 3, "`Ctrl-G` Halt or pause");
  server.write_keys(0, 2, "`Ctrl-C` Leave at any time");
}

void show_help_index(const Pane& whole, const Session& session) {
  std::vector<Row> rows(help_page_count());
  for (int page = 0; page < help_page_count(); ++page) {
    rows[page] = {static_cast<char>(page <= 'z' - 'a' ? 'a' + page : ' '),
                  std::string(help_title(page))};
  }
  draw_rows(open_page(whole, session,
                      {.title = "Help: contents",
                       .hints = "A letter or `Enter` opens  `/` search  `?` the keys  `Esc` back"},
                      narrow_page),
            rows, session.interface.choice);
}

void show_help_page(const Pane& whole, const Session& session) {
  const HelpPage page = help_page(session.interface.choice);
  const Pane pane = open_page(
      whole, session,
      {"Help: " + page.title, fill("{} of {}", {session.interface.choice + 1, help_page_count()}),
       "`Up` `Down` `Space` scroll  `Left` `Right` turn  `/` search  `Esc` contents"},
      narrow_page);
  const int length = static_cast<int>(page.lines.size());
  const int first = std::min(session.scroll, std::max(length - pane.height, 0));
  for (int y = 0; y < pane.height && first + y < length; ++y) {
    draw_help_line(pane, y, page.lines[first + y]);
  }
  draw_scroll_marks(pane, first, length);
}

void show_help_search(const Pane& whole, const Session& session) {
  std::vector<Row> rows;
  int page = -1;
  for (HelpMatch& match : search_help(session.typed)) {
    if (page != match.page) {
      page = match.page;
      rows.push_back({.text = std::string(help_title(page)), .is_heading = true});
    }
    std::erase(match.text, '`');
    rows.push_back({.text = match.text.substr(
                        std::min(match.text.find_first_not_of("= "), match.text.size()))});
  }
  const Pane whole_page =
      open_page(whole, session,
                {.title = "Help: search",
                 .hints = "Type a word  `Up` `Down`  `Enter` read there  `Esc` back"},
                narrow_page);
  const Pane pane = draw_search_line(whole_page, "Look for what? ", session);
  if (rows.empty() && session.typed.size() > 1) {
    pane.write(0, 0, "The help does not mention that.", styles::quiet);
  }
  draw_rows(pane, rows, session.interface.choice);
}

}  // namespace gloam::ui::panels
