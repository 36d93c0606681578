#include "game/ui/panels/layout.hpp"

#include <algorithm>

#include "game/ui/panels/notices.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

std::string clipped(std::string text, int width) {
  if (width_of(text) > width) {
    text.resize(std::max(width - 2, 0));
    text += width > 2 ? ".." : "";
  }
  return text;
}

// A row with no letter takes two clicks, so that its details can be read first.
std::vector<protocol::Key> keys_for_row(const std::vector<Row>& rows, int line, int chosen) {
  using protocol::Key;
  const auto place = static_cast<int>(
      std::ranges::count(rows.begin(), rows.begin() + line, false, &Row::is_heading));
  if (place == chosen) {
    return {Key::enter};
  }
  return rows[line].letter != 0 ? std::vector{protocol::key_of(rows[line].letter)}
                                : repeated_key(place - chosen, Key::down, Key::up);
}

void draw_row(const Pane& line, const Row& row, bool is_chosen, int notes_column) {
  if (row.is_heading) {
    line.write(0, 0, row.text, styles::quiet);
    return;
  }
  Style style = row.style;
  style.reverse = is_chosen;
  line.write(0, 0, is_chosen ? ">" : " ", styles::title);
  if (is_chosen) {
    line.show_cursor(0, 0);
  }
  if (row.letter != 0) {
    line.write(2, 0, std::string(1, row.letter), styles::key);
  }
  const int end = line.width - (row.tag.empty() ? 0 : width_of(row.tag) + 1);
  const int left = row.letter != 0 ? 4 : 2;
  const int after = line.write(left, 0, clipped(row.text, end - left), style);
  const int notes = std::max(notes_column, after + 2);
  line.write(notes, 0, clipped(row.note, end - notes), styles::quiet);
  line.write_right(0, row.tag, styles::text);
}

}  // namespace

Pane open_box(const Pane& pane, const Frame& frame) {
  const Pane inside = pane.framed(frame.title);
  if (!frame.note.empty()) {
    pane.part(0, 0, pane.width - 2, 1).write_right(0, " " + frame.note + " ");
  }
  pane.write_keys(2, pane.height - 1, frame.hints.empty() ? "" : " " + frame.hints + " ",
                  styles::quiet);
  return inside;
}

Pane open_page(const Pane& whole, const Session& session, const Frame& frame, int most_width) {
  constexpr int most_height = 68;
  for (int y = 0; y < whole.height; ++y) {
    whole.write(0, y, std::string(whole.width, ' '));
  }
  const Pane page =
      whole.centred(std::min(whole.width, most_width), std::min(whole.height, most_height));
  const std::string notice = frame.hints.empty() ? "" : notice_text(session);
  const Pane inside = open_box(page, {frame.title, frame.note, notice.empty() ? frame.hints : ""});
  if (!notice.empty()) {
    page.write_keys(1, page.height - 1, " " + notice + " ", styles::title);
  }
  return inside;
}

void draw_scroll_marks(const Pane& pane, int first, int length) {
  const Pane border = pane.part(pane.width + 1, 0, 1, pane.height);
  if (first > 0) {
    border.put(0, 0, {'^', u'\u25b2', styles::key});
  }
  if (first + pane.height < length) {
    border.put(0, pane.height - 1, {'v', u'\u25bc', styles::key});
  }
}

void draw_rows(const Pane& pane, const std::vector<Row>& rows, int chosen) {
  const int length = static_cast<int>(rows.size());
  int chosen_line = -1;
  int notes_column = 0;
  for (int line = 0, row = 0; line < length; ++line) {
    if (!rows[line].is_heading && row++ == chosen) {
      chosen_line = line;
    }
    if (!rows[line].note.empty()) {
      notes_column =
          std::max(notes_column, std::min(width_of(rows[line].text) + 6, pane.width / 2));
    }
  }
  const int first = std::clamp(chosen_line - pane.height / 2, 0, std::max(length - pane.height, 0));
  for (int y = 0; y < pane.height && first + y < length; ++y) {
    draw_row(pane.part(0, y, pane.width, 1), rows[first + y], first + y == chosen_line,
             notes_column);
    if (pane.controls != nullptr && !rows[first + y].is_heading) {
      pane.offer(0, y, pane.width, keys_for_row(rows, first + y, chosen));
    }
  }
  draw_scroll_marks(pane, first, length);
}

void draw_rows(const Pane& pane, const std::vector<Row>& rows, int chosen,
               const std::vector<Message>& details, int detail_rows) {
  note_details(pane, details);
  constexpr int side_width = 44;
  constexpr int list_width = 68;
  if (pane.width >= list_width + side_width) {
    const int rule = pane.width - side_width - 2;
    for (int y = 0; y < pane.height; ++y) {
      pane.put(rule, y, {'|', u'\u2502', styles::faint});
    }
    draw_rows(pane.part(0, 0, rule - 1, pane.height), rows, chosen);
    draw_lines(pane.part(rule + 2, 0, side_width, pane.height), lines_of(details, side_width));
    return;
  }
  const int list_rows =
      std::clamp(static_cast<int>(rows.size()), pane.height / 2, pane.height - detail_rows - 1);
  draw_rows(pane.part(0, 0, pane.width, list_rows), rows, chosen);
  draw_rule(pane, list_rows);
  std::vector<Message> lines = lines_of(details, pane.width);
  const int room = pane.height - list_rows - 1;
  lines.resize(std::min<std::size_t>(lines.size(), room));
  draw_lines(pane.part(0, list_rows + 1, pane.width, room), lines);
}

std::vector<Message> lines_of(const std::vector<Message>& paragraphs, int width) {
  std::vector<Message> lines;
  for (const Message& paragraph : paragraphs) {
    if (width_of(paragraph.text) <= width) {
      lines.push_back(paragraph);
      continue;
    }
    for (std::string& line : wrapped(paragraph.text, width)) {
      lines.push_back({std::move(line), paragraph.tone});
    }
  }
  return lines;
}

void draw_lines(const Pane& pane, const std::vector<Message>& lines, int first) {
  const int length = static_cast<int>(lines.size());
  first = std::clamp(first, 0, std::max(length - pane.height, 0));
  for (int y = 0; y < pane.height && first + y < length; ++y) {
    pane.write(0, y, lines[first + y].text, style_of(lines[first + y].tone));
  }
  draw_scroll_marks(pane, first, length);
}

void draw_rule(const Pane& pane, int y) {
  for (int x = 0; x < pane.width; ++x) {
    pane.put(x, y, {'-', u'\u2500', styles::faint});
  }
}

Pane draw_search_line(const Pane& pane, std::string_view prompt, const Session& session) {
  pane.show_cursor(pane.write(pane.write(0, 0, prompt, styles::title), 0, session.typed), 0);
  draw_rule(pane, 1);
  return pane.part(0, 2, pane.width, pane.height - 2);
}

std::string key_hint(const Session& session, Action action) {
  const std::string name = session.options.bindings.key_name(action);
  return fill("`{}`", {name == "`" ? "Backtick" : name});
}

std::string hotbar_hint(const Session& session) {
  return key_hint(session, Action::hotbar_1) + "-" + key_hint(session, Action::hotbar_8);
}

std::string hotbar_key_of(const Session& session, Shortcut shortcut) {
  for (int place = 0; place < hotbar_size; ++place) {
    if (session.hotbar.places[place] == shortcut) {
      return session.options.bindings.key_name(hotbar_action(place));
    }
  }
  return "";
}

std::string as_sentence(const std::string& phrase) { return capitalised(phrase) + "."; }

void note_details(const Pane& pane, const std::vector<Message>& details) {
  for (std::size_t index = 0; pane.controls != nullptr && index < details.size(); ++index) {
    pane.controls->details += (index == 0 ? "" : " ") + details[index].text;
  }
}

}  // namespace gloam::ui::panels
