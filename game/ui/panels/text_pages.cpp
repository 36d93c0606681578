#include "game/ui/panels/pages.hpp"
#include "game/ui/panels/panels.hpp"
#include "game/ui/panels/texts.hpp"
#include "game/ui/party/party_words.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

constexpr const char* reading_hints = "`Up` `Down` `PgUp` `PgDn` scroll  `Esc` back";

void draw_sheet_with(const Pane& whole, const Session& session, const char* hints, int scroll) {
  const rules::View view = session.view();
  const std::string who = fill(
      "{}, the {} {}", {session.name(), about(view.people()).name, about(view.background()).name});
  const Pane pane =
      open_page(whole, session, {who, fill("Score {}", {view.score()}), hints}, narrow_page);
  draw_lines(pane, text_of_page(session, Panel::sheet, pane.width), scroll);
}

}  // namespace

void show_text(const Pane& whole, const Session& session) {
  const Panel panel = session.interface.panel;
  if (panel == Panel::sheet) {
    draw_sheet_with(whole, session, reading_hints, session.scroll);
    return;
  }
  const Pane pane =
      open_page(whole, session,
                {.title = panel == Panel::discoveries ? "Discoveries" : "A closer look",
                 .hints = reading_hints},
                narrow_page);
  draw_lines(pane, text_of_page(session, panel, pane.width), session.scroll);
}

void show_history(const Pane& whole, const Session& session) {
  constexpr int most_width = 110;
  const rules::Journal& journal = session.view().journal();
  const Pane pane =
      open_page(whole, session, {.title = "Messages", .hints = reading_hints}, most_width);
  std::vector<Message> lines;
  int lines_below = 0;
  for (int age = journal.size() - 1; age >= 0; --age) {
    const rules::Event& event = journal.recent(age);
    const Message message = message_for(event, session);
    for (Message& line : lines_of({{detailed_message(event, message), message.tone}}, pane.width)) {
      lines.push_back(std::move(line));
      lines_below += age < session.scroll ? 1 : 0;
    }
  }
  draw_lines(pane, lines, static_cast<int>(lines.size()) - pane.height - lines_below);
}

}  // namespace gloam::ui::panels

namespace gloam::ui {

void draw_sheet_page(const Pane& whole, const Session& session) {
  panels::draw_sheet_with(whole, session, "", 0);
}

}  // namespace gloam::ui
