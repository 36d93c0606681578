#include "game/ui/drawing/message_area.hpp"

#include <algorithm>

#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

struct MessageLine {
  int turn = 0;
  int width = 0;
  std::vector<Message> messages;
};

std::vector<MessageLine> lay_out_messages(const rules::Journal& journal, int width, int rows) {
  // Start with a turn's first event, so that its lines break in the same places every time.
  int oldest = std::min(journal.size(), 4 * rows) - 1;
  while (oldest + 1 < journal.size() &&
         journal.recent(oldest + 1).turn == journal.recent(oldest).turn) {
    ++oldest;
  }
  std::vector<MessageLine> lines;
  for (int age = oldest; age >= 0; --age) {
    const rules::Event& event = journal.recent(age);
    const Message message = message_for(event);
    for (const std::string& part : wrapped(message.text, width)) {
      if (lines.empty() || lines.back().turn != event.turn ||
          lines.back().width + width_of(part) > width) {
        lines.push_back({.turn = event.turn});
      }
      lines.back().width += width_of(part) + 1;
      lines.back().messages.push_back({part, message.tone});
    }
  }
  return lines;
}

}  // namespace

void draw_messages(const Pane& pane, const Session& session) {
  const auto lines = lay_out_messages(session.view().journal(), pane.width - 2, pane.height);
  const int count = static_cast<int>(lines.size());
  const int first = std::max(count - pane.height, 0);
  for (int y = 0; first + y < count; ++y) {
    const MessageLine& line = lines[first + y];
    const bool is_news = line.turn > session.interface.turn_before_key;
    if (is_news) {
      pane.put(0, y, {'>', u'\u203a', styles::quiet});
    }
    int x = 2;
    for (const Message& message : line.messages) {
      x = pane.write(x, y, message.text,
                     is_news ? style_of(message.tone) : Style{.foreground = 244}) +
          1;
    }
  }
}

void draw_history(const Pane& pane, const Session& session) {
  const rules::Journal& journal = session.view().journal();
  const Pane inside = pane.framed("Messages");
  int y = inside.height;
  for (int age = session.history_scroll; age < journal.size() && y > 0; ++age) {
    const rules::Event& event = journal.recent(age);
    const auto parts = wrapped(detailed_message(event), inside.width);
    y -= static_cast<int>(parts.size());
    for (int index = 0; index < std::ssize(parts); ++index) {
      inside.write(index == 0 ? 0 : 8, y + index, parts[index], style_of(message_for(event).tone));
    }
  }
  pane.write_keys(2, pane.height - 1, " `Up` `Down` `PgUp` `PgDn` scroll  `Esc` back ",
                  styles::quiet);
}

void draw_paragraphs(const Pane& pane, const std::vector<Message>& paragraphs) {
  int y = 0;
  for (const Message& paragraph : paragraphs) {
    for (const std::string& line : wrapped(paragraph.text, pane.width)) {
      pane.write(0, y++, line, style_of(paragraph.tone));
    }
  }
}

}  // namespace gloam::ui
