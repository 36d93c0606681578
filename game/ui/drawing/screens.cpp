#include "game/ui/drawing/screens.hpp"

#include <algorithm>

#include "game/ui/drawing/ending.hpp"
#include "game/ui/drawing/hotbar_row.hpp"
#include "game/ui/drawing/layout.hpp"
#include "game/ui/drawing/message_area.hpp"
#include "game/ui/drawing/overlay.hpp"
#include "game/ui/drawing/sidebar.hpp"
#include "game/ui/drawing/title_page.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

void ask_for_room(const Pane& whole) {
  const auto lines = wrapped("Please make the window larger: Gloam needs 80x24.", whole.width);
  int y = std::max((whole.height - static_cast<int>(lines.size())) / 2, 0);
  for (const std::string& line : lines) {
    whole.write_centred(y++, line);
  }
}

/// Gives the clock the last rows of the pane, and returns the rest.
Pane draw_clock(const Pane& pane, std::string_view clock) {
  if (clock.empty()) {
    return pane;
  }
  const std::size_t feed = clock.find('\n');
  const bool has_two_lines = feed != std::string_view::npos;
  const std::string time = printable(clock.substr(0, feed));
  const std::string hint = has_two_lines ? printable(clock.substr(feed + 1)) : "";
  const bool is_stacked = has_two_lines && pane.width < protocol::standard_size.columns;
  const int top = pane.height - (is_stacked ? 2 : 1);
  const int after = pane.write(0, top, time, styles::title);
  pane.write(is_stacked ? 0 : after + 3, pane.height - 1, hint, styles::quiet);
  return pane.part(0, 0, pane.width, top);
}

void draw_play(const Pane& whole, const Session& session, Viewport& viewport,
               const Extras& extras) {
  const rules::View view = session.view();
  const bool is_over = session.world.is_over();
  const Highlights highlights = is_over ? Highlights{} : highlights_of(session);
  const std::vector<Message> paragraphs =
      is_over ? std::vector<Message>{} : panel_paragraphs(session);
  const Pane usual = lay_out(whole).messages;
  const MessageLog log =
      paragraphs.empty() ? lay_out_messages(session, usual.width, usual.height) : MessageLog{};
  // There is no "more" prompt. The map shrinks for a long speech or a busy turn, unless a box is
  // open.
  const bool has_box = is_over || session.interface.panel != Panel::map;
  const std::vector<std::string> overlay = overlay_rows(extras.overlay, usual.width);
  const int wanted_rows =
      std::max({has_box ? 0 : log.fresh_lines, least_messages,
                static_cast<int>(wrap_paragraphs(paragraphs, usual.width).size())});
  const Layout layout = lay_out(whole, wanted_rows + static_cast<int>(overlay.size()));
  const core::Point focus = highlights.cursor.value_or(view.self().at);
  // The overlay has no part in the scrolling, which would outlast it.
  const MapFrame frame =
      frame_map(lay_out(whole, wanted_rows).map, view, focus, viewport).within(layout.map, focus);
  const core::Point spot = frame.place_of(focus);
  const int colours = session.options[Setting::colours];
  draw_map(frame, view, highlights, about(Setting::colours).values[colours] == "none");
  if (extras.frame) {
    draw_flashes(frame, view, *extras.frame);
  }
  draw_rules(layout);
  draw_sidebar(draw_clock(layout.sidebar, extras.clock), session, frame);
  draw_hotbar(layout.hotbar, session);
  const Pane messages = draw_overlay(layout.messages, overlay);
  draw_messages(messages, log);
  draw_paragraphs(messages, paragraphs);
  if (highlights.cursor || !(extras.is_onlooker || is_over)) {
    layout.map.show_cursor(spot.x, spot.y);
  }
  if (whole.controls != nullptr) {
    whole.controls->map = {{layout.map.left, layout.map.top},
                           {layout.map.width, layout.map.height},
                           frame.corner,
                           frame.stretch};
  }
  if (!is_over) {
    if (!covers_screen(session.interface.panel)) {
      draw_panel(layout.map, session);
    }
    if (extras.prompt.empty()) {
      draw_prompt(layout.prompt, session);
    } else {
      layout.prompt.write_keys(0, 0, extras.prompt, styles::title);
    }
  } else if (!extras.frame) {
    draw_ending(layout.map, session, spot.y);
    layout.prompt.write(0, 0,
                        extras.is_onlooker ? "This game has ended."
                                           : "Press Enter to read the account of this game.",
                        styles::title);
  }
}

}  // namespace

void draw_session(const Session& session, protocol::Screen& screen, Viewport& viewport,
                  const Extras& extras, Controls* controls) {
  screen.clear();
  const Pane whole{screen, 0, 0, screen.size().columns, screen.size().rows, controls};
  const Pane page = whole.centred(protocol::standard_size.columns, protocol::standard_size.rows);
  const bool has_page = extras.page != Extras::Page::none;
  const bool has_prompt = !extras.prompt.empty();
  const bool shows_panel = !session.world.is_over() && !has_page && !has_prompt;
  if (whole.width < page.width || whole.height < page.height) {
    ask_for_room(whole);
  } else if (has_page && session.has_begun()) {
    // An onlooker's page takes the place of whatever the player has open.
    (extras.page == Extras::Page::sheet ? draw_sheet_page : draw_pack_page)(whole, session);
  } else if (shows_panel && session.interface.panel == Panel::help_keys &&
             whole.height == page.height) {
    // This page fills the screen and does not scroll, so the clock goes in its one blank row.
    constexpr int row_under_compass = 4;
    draw_panel(whole, session);
    draw_clock(page.part(2, row_under_compass, page.width, 1), extras.clock);
  } else if (shows_panel && covers_screen(session.interface.panel)) {
    draw_panel(draw_clock(whole, extras.clock), session);
  } else if (session.has_begun() || has_prompt) {
    draw_play(whole, session, viewport, extras);
  } else {
    draw_title(page, session);
    constexpr int row_under_picture = 6;
    draw_clock(page.part(0, row_under_picture, page.width, 1), extras.clock);
    if (has_page) {
      page.centred(44, 3)
          .framed("Nothing to show")
          .write_centred(0, "No character has been chosen yet.");
    }
  }
}

}  // namespace gloam::ui
