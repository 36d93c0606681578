#include "game/ui/drawing/screens.hpp"

#include <algorithm>

#include "game/ui/drawing/map.hpp"
#include "game/ui/drawing/message_area.hpp"
#include "game/ui/drawing/overlay.hpp"
#include "game/ui/drawing/pages.hpp"
#include "game/ui/drawing/sidebar.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/words/examine.hpp"
#include "game/ui/words/notices.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

constexpr int least_columns = protocol::standard_size.columns;
constexpr int least_rows = protocol::standard_size.rows;

struct Layout {
  Pane map;
  Pane rule;
  Pane sidebar;
  Pane messages;
  Pane prompt;
};

Layout lay_out(const Pane& whole) {
  constexpr int least_sidebar = 24;
  constexpr int widest_sidebar = 36;
  constexpr int least_messages = 4;
  constexpr int most_messages = 16;
  constexpr int rule_width = 2;
  const int beside_sidebar = whole.width - least_sidebar - rule_width;
  const int map_width = beside_sidebar >= 2 * core::grid_width
                            ? 2 * core::grid_width
                            : std::min(beside_sidebar, core::grid_width + 2);
  const int sidebar = std::min(whole.width - map_width - rule_width, widest_sidebar);
  const int map_height = std::min(whole.height - least_messages - 1, core::grid_height);
  const int messages = std::min(whole.height - map_height - 1, most_messages);
  const Pane used = whole.centred(map_width + rule_width + sidebar, map_height + messages + 1);
  return {.map = used.part(0, 0, map_width, map_height),
          .rule = used.part(map_width, 0, 1, map_height),
          .sidebar = used.part(map_width + rule_width, 0, sidebar, map_height),
          .messages = used.part(0, map_height, used.width, messages),
          .prompt = used.part(0, map_height + messages, used.width, 1)};
}

void ask_for_room(const Pane& whole) {
  const auto lines = wrapped("Please make the window larger: Gloam needs 80x24.", whole.width);
  int y = std::max((whole.height - static_cast<int>(lines.size())) / 2, 0);
  for (const std::string& line : lines) {
    whole.write_centred(y++, line);
  }
}

const char* key_hints(Panel panel) {
  switch (panel) {
    case Panel::choosing:
      return "   `Enter` begin   `Up` `Down` or a letter choose   `S` leave for now";
    case Panel::running:
      return "Run which way?  `Esc` cancel";
    case Panel::examining:
      return "Move the cursor  `Tab` next monster  `Enter` travel there  `Esc` back";
    default:
      return "`o` explore  `Tab` fight  `x` examine  `i` items  `v` veil  `5` rest  `>` down  `?` "
             "help";
  }
}

void draw_prompt(const Pane& row, const Session& session) {
  if (session.interface.panel == Panel::giving_up) {
    const int x =
        row.write(0, 0, "Give up this game for good? Type yes and Enter: ", styles::alarm);
    row.show_cursor(row.write(x, 0, session.typed), 0);
  } else if (const std::string notice = notice_text(session); !notice.empty()) {
    row.write(0, 0, notice, styles::title);
  } else {
    row.write_keys(0, 0, key_hints(session.interface.panel), styles::quiet);
  }
}

/// In the half of the map that the player is not in.
void draw_ending(const Layout& layout, const Session& session, int player_row) {
  constexpr int box_width = 52;
  const rules::View view = session.view();
  const rules::Outcome outcome = session.world.fate.outcome;
  const auto cause = wrapped(capitalised(cause_of_end(session)) + ".", box_width - 4);
  const int height = 3 + static_cast<int>(cause.size());
  const int top = player_row < layout.map.height / 2 ? layout.map.height - height : 0;
  const char* title = outcome == rules::Outcome::won    ? "You have won!"
                      : outcome == rules::Outcome::died ? "You have died"
                                                        : "The game is over";
  const Pane box =
      layout.map.part((layout.map.width - box_width) / 2, top, box_width, height).framed(title);
  int y = 0;
  for (const std::string& line : cause) {
    box.write_centred(y++, line, outcome == rules::Outcome::won ? styles::title : styles::alarm);
  }
  box.write_centred(y, fill("Score {}, in {} turns", {view.score(), view.turns()}));
}

/// An onlooker's page takes the place of whatever the player has open.
Panel panel_shown(const Session& session, const Extras& extras) {
  return session.world.is_over() || extras.page != Extras::Page::none ? Panel::map
                                                                      : session.interface.panel;
}

void draw_play(const Pane& whole, const Session& session, Viewport& viewport,
               const Extras& extras) {
  const Layout layout = lay_out(whole);
  const rules::View view = session.view();
  const Panel panel = panel_shown(session, extras);
  const core::Point focus = panel == Panel::examining ? session.interface.cursor : view.self().at;
  const core::Point spot = draw_map(layout.map, view, focus, viewport);
  for (int y = 0; y < layout.rule.height; ++y) {
    layout.rule.put(0, y, {'|', u'\u2502', styles::faint});
  }
  draw_sidebar(layout.sidebar, view, session.setup.player);
  if (panel == Panel::examining) {
    layout.map.show_cursor(spot.x, spot.y);
    draw_paragraphs(layout.messages, describe_cell(view, focus));
  } else {
    draw_messages(layout.messages, session);
  }
  draw_overlay(layout.map, extras.overlay, spot);
  const Pane pack = layout.map.part(0, 0, least_columns, least_rows);
  if (extras.page == Extras::Page::sheet) {
    draw_sheet(layout.map, view, session.setup.player);
  } else if (extras.page == Extras::Page::pack) {
    draw_pack(pack, view, "Pack", "");
  } else if (session.world.is_over()) {
    draw_ending(layout, session, spot.y);
    layout.prompt.write(0, 0,
                        extras.is_onlooker ? "This game has ended."
                                           : "Press Enter to read the account of this game.",
                        styles::title);
  } else if (panel == Panel::using_item || panel == Panel::dropping) {
    draw_pack(pack, view,
              panel == Panel::dropping ? "Drop which item?" : "Use, wear or put away which item?",
              " Press its letter  `Esc` back ");
  } else {
    draw_prompt(layout.prompt, session);
  }
}

}  // namespace

void draw_session(const Session& session, protocol::Screen& screen, Viewport& viewport,
                  const Extras& extras) {
  screen.clear();
  screen.cursor.reset();
  const Pane whole{screen, 0, 0, screen.size().columns, screen.size().rows};
  const Pane page = whole.centred(least_columns, least_rows);
  const Panel panel = panel_shown(session, extras);
  if (whole.width < least_columns || whole.height < least_rows) {
    ask_for_room(whole);
  } else if (!session.has_begun()) {
    draw_title(page, session.interface.choice);
    draw_prompt(page.part(0, least_rows - 2, least_columns, 1), session);
    if (extras.page != Extras::Page::none) {
      page.centred(44, 3)
          .framed("Nothing to show")
          .write_centred(0, "No character has been chosen yet.");
    }
  } else if (panel == Panel::help) {
    draw_help(page, session.interface.choice);
  } else if (panel == Panel::history) {
    draw_history(whole.centred(std::min(whole.width, 110), whole.height), session);
  } else {
    draw_play(whole, session, viewport, extras);
  }
}

}  // namespace gloam::ui
