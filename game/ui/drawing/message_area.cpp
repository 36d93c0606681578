#include "game/ui/drawing/message_area.hpp"

#include <algorithm>

#include "game/ui/party/party_words.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

constexpr int margin_width = 2;

/// The events from `oldest` to `newest`, by age, which are all of one turn.
std::vector<MessageLine> lines_of_turn(const Session& session, int oldest, int newest, int width) {
  const rules::Journal& journal = session.view().journal();
  std::vector<MessageLine> lines;
  for (int age = oldest; age >= newest; --age) {
    const Message message = message_for(journal.recent(age), session);
    // A repeat is folded into the last event, so the last event always counts as new.
    const bool is_news = age == 0 || journal.total() - age > session.interface.events_before_key;
    for (std::string& part : wrapped(message.text, width)) {
      if (lines.empty() || lines.back().width + width_of(part) > width) {
        lines.emplace_back();
      }
      lines.back().width += width_of(part) + 1;
      lines.back().is_news = is_news;
      lines.back().messages.push_back({std::move(part), message.tone});
    }
  }
  return lines;
}

}  // namespace

MessageLog lay_out_messages(const Session& session, int width, int rows) {
  const rules::Journal& journal = session.view().journal();
  MessageLog log;
  // Each turn is laid out alone, so that its lines break in the same places every time.
  for (int newest = 0; newest < journal.size() && std::ssize(log.lines) < rows;) {
    int oldest = newest;
    while (oldest + 1 < journal.size() &&
           journal.recent(oldest + 1).turn == journal.recent(newest).turn) {
      ++oldest;
    }
    std::vector<MessageLine> lines = lines_of_turn(session, oldest, newest, width - margin_width);
    if (newest == 0 && journal.recent(0).turn == session.view().turns()) {
      log.fresh_lines = static_cast<int>(lines.size());
    }
    log.lines.insert(log.lines.begin(), std::make_move_iterator(lines.begin()),
                     std::make_move_iterator(lines.end()));
    newest = oldest + 1;
  }
  return log;
}

void draw_messages(const Pane& pane, const MessageLog& log) {
  const int count = static_cast<int>(log.lines.size());
  const int first = std::max(count - pane.height, 0);
  for (int y = 0; first + y < count; ++y) {
    const MessageLine& line = log.lines[first + y];
    if (y == 0 && first > 0 && log.lines[first - 1].is_news) {
      pane.put(0, y, {'^', u'↑', style_of(Tone::warning)});
    } else if (line.is_news) {
      pane.put(0, y, {'>', u'›', styles::quiet});
    }
    int x = margin_width;
    for (const Message& message : line.messages) {
      x = pane.write(x, y, message.text + " ",
                     line.is_news ? style_of(message.tone) : Style{.foreground = 244});
    }
  }
}

std::vector<Message> wrap_paragraphs(const std::vector<Message>& paragraphs, int width) {
  std::vector<Message> lines;
  for (const Message& paragraph : paragraphs) {
    for (std::string& line : wrapped(paragraph.text, width)) {
      lines.push_back({std::move(line), paragraph.tone});
    }
  }
  return lines;
}

void draw_paragraphs(const Pane& pane, const std::vector<Message>& paragraphs) {
  int y = 0;
  for (const Message& line : wrap_paragraphs(paragraphs, pane.width)) {
    pane.write(0, y++, line.text, style_of(line.tone));
  }
}

}  // namespace gloam::ui
