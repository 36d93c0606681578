#include "daemon/lobby/widgets/text_page.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/widgets/line_editor.hpp"
#include "daemon/terminal/screen_text.hpp"

namespace gloam::daemon {

void TextPage::on_shown() {
  if (load_) {
    fetch(std::exchange(load_, nullptr),
          [this](const std::vector<std::string>& lines) { set_text(title_, lines); });
  }
}

void TextPage::set_text(std::string title, const std::vector<std::string>& lines) {
  constexpr std::size_t columns = 80;
  title_ = std::move(title);
  lines_.clear();
  for (std::string_view line : lines) {
    do {
      lines_.emplace_back(line.substr(0, bytes_that_fit(line, columns)));
      line.remove_prefix(lines_.back().size());
    } while (!line.empty());
  }
}

void TextPage::on_key(protocol::Key key) {
  using protocol::Key;
  using protocol::key_of;
  if (is_typing_) {
    is_typing_ = key != Key::enter && key != Key::escape;
    edit_line(sought_, key);
    if (key == Key::enter) {
      find(top_, 1);
    }
  } else if (key == key_of('/')) {
    is_typing_ = true;
    sought_.clear();
  } else if (key == key_of('n') || key == key_of('N')) {
    const int step = key == key_of('n') ? 1 : -1;
    find(found_line_ + step, step);
  } else if (style::means_back(key) || key == Key::enter) {
    session().go_back();
  } else if (const auto top =
                 style::scrolled(key, top_, last_top(), style::page_rows(session().size()))) {
    top_ = *top;
  } else {
    on_other_key(key);
  }
}

void TextPage::find(int from, int step) {
  const int count = static_cast<int>(lines_.size());
  for (int tried = 0; tried < count && !sought_.empty(); ++tried) {
    const int line = ((from + step * tried) % count + count) % count;
    if (lower_case(lines_[line]).find(lower_case(sought_)) != std::string::npos) {
      found_line_ = line;
      top_ = std::min(line, last_top());
      return;
    }
  }
  throw Refusal(sought_.empty() ? "press / to search"
                                : "there is no " + in_quotes(sought_) + " here");
}

void TextPage::draw(protocol::Screen& screen) {
  const int top = std::min(top_, last_top());
  const int bottom =
      std::min(top + style::page_rows(screen.size()), static_cast<int>(lines_.size()));
  style::draw_frame(screen, title_,
                    is_typing_
                        ? "Search:"
                        : fmt::format("Space, b: page  / n N: search  {}q: back  {}-{} of {}",
                                      more_keys(), top + 1, bottom, lines_.size()));
  for (int index = top; index < bottom; ++index) {
    const int row = style::first_row + index - top;
    write_text(screen, 0, row, lines_[index], style::plain);
    const std::size_t at = lower_case(lines_[index]).find(lower_case(sought_));
    if (!is_typing_ && at != std::string::npos) {
      write_text(screen, static_cast<int>(columns_of(lines_[index].substr(0, at))), row,
                 lines_[index].substr(at, sought_.size()), style::chosen);
    }
  }
  if (is_typing_) {
    draw_line(screen, {style::margin + 8, screen.size().rows - 1}, sought_);
  }
}

int TextPage::last_top() const {
  return std::max(0, static_cast<int>(lines_.size()) - style::page_rows(session().size()));
}

}  // namespace gloam::daemon
