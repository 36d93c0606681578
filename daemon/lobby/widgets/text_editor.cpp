#include "daemon/lobby/widgets/text_editor.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <utility>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/terminal/painter.hpp"

namespace gloam::daemon {
namespace {

using protocol::control;
using protocol::Key;

bool is_inside_character(const std::string& line, std::size_t place) {
  return place > 0 && place < line.size() && continues_character(line[place]);
}

std::size_t column_at(const std::string& line, std::size_t place) {
  std::size_t column = 0;
  for (std::size_t index = 0; index < place; ++index) {
    column += is_inside_character(line, index) ? 0 : 1;
  }
  return column;
}

// Characters from U+0300 may be wide or have no width, so only ranges known to be narrow are drawn.
protocol::Cell editor_cell(std::string_view bytes) {
  const auto* start = bytes.begin();
  const char32_t character = boost::locale::utf::utf_traits<char>::decode(start, bytes.end());
  const bool is_narrow = character < 0x300 || (character >= 0x370 && character < 0x480) ||
                         (character >= 0x2190 && character < 0x2300) ||
                         (character >= 0x2500 && character < 0x25fd);
  return {.ascii = bytes.front() == '\t' ? ' ' : bytes.front(),
          .glyph = is_narrow ? static_cast<char16_t>(character) : u'\0',
          .style = style::plain};
}

}  // namespace

TextEditor::TextEditor(std::string_view text, std::size_t most_bytes)
    : lines_(lines_of(text)), most_bytes_(most_bytes) {
  lines_.emplace_back();
  size_ = this->text().size();
}

std::string TextEditor::text() const {
  return joined(lines_, "\n") + (lines_.back().empty() ? "" : "\n");
}

void TextEditor::on_key(Key key, int page_rows) {
  const bool had_just_cut = std::exchange(has_just_cut_, key == control('k'));
  if (move(key, page_rows)) {
    return;
  }
  if (key == Key::erase) {
    erase_next();
  } else if ((key == Key::backspace || key == control('h')) && row_ + place_ > 0) {
    step(false);
    erase_next();
  } else if (key == control('k')) {
    cut_line(had_just_cut);
  } else if (key == control('u')) {
    insert(cut_);
  } else if (key == Key::enter || key == control('j')) {
    insert("\n");
  } else if (protocol::is_text(key) || key == Key::tab) {
    std::string character;
    append_utf8(character, protocol::code(key));
    insert(character);
  }
}

bool TextEditor::move(Key key, int page_rows) {
  if (key == Key::left || key == Key::right) {
    step(key == Key::right);
  } else if (key == Key::home || key == control('a')) {
    place_ = 0;
  } else if (key == Key::end || key == control('e')) {
    place_ = lines_[row_].size();
  } else if (const int distance = key == Key::up          ? -1
                                  : key == Key::down      ? 1
                                  : key == Key::page_up   ? -page_rows
                                  : key == Key::page_down ? page_rows
                                                          : 0) {
    row_ = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(row_) + distance, 0,
                                      std::ssize(lines_) - 1);
    for (place_ = std::min(place_, lines_[row_].size());
         is_inside_character(lines_[row_], place_);) {
      --place_;
    }
  } else {
    return false;
  }
  return true;
}

void TextEditor::step(bool is_forward) {
  if (is_forward ? place_ < lines_[row_].size() : place_ > 0) {
    do {
      is_forward ? ++place_ : --place_;
    } while (is_inside_character(lines_[row_], place_));
  } else if (is_forward && row_ + 1 < lines_.size()) {
    ++row_;
    place_ = 0;
  } else if (!is_forward && row_ > 0) {
    place_ = lines_[--row_].size();
  }
}

void TextEditor::insert(std::string_view text) {
  if (size_ + text.size() >= most_bytes_) {
    throw Refusal("the file can have at most " + std::to_string(most_bytes_ / 1024) + " KiB");
  }
  size_ += text.size();
  is_changed_ = is_changed_ || !text.empty();
  const std::string rest = lines_[row_].substr(place_);
  const std::vector<std::string> lines =
      lines_of(lines_[row_].substr(0, place_).append(text) + '\n');
  const auto after = lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(row_));
  lines_.insert(after, lines.begin(), lines.end());
  row_ += lines.size() - 1;
  place_ = lines_[row_].size();
  lines_[row_] += rest;
}

void TextEditor::erase_next() {
  std::string& line = lines_[row_];
  if (place_ < line.size()) {
    std::size_t end = place_ + 1;
    while (is_inside_character(line, end)) {
      ++end;
    }
    size_ -= end - place_;
    line.erase(place_, end - place_);
    is_changed_ = true;
  } else if (row_ + 1 < lines_.size()) {
    line += lines_[row_ + 1];
    lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(row_) + 1);
    --size_;
    is_changed_ = true;
  }
}

void TextEditor::cut_line(bool adds_to_last) {
  if (row_ + 1 == lines_.size() && lines_[row_].empty()) {
    return;
  }
  cut_ = (adds_to_last ? cut_ : "") + lines_[row_] + '\n';
  size_ -= std::exchange(lines_[row_], "").size();
  place_ = 0;
  erase_next();
  is_changed_ = true;
}

void TextEditor::draw(protocol::Screen& screen, int top, int rows) {
  const auto height = static_cast<std::size_t>(rows);
  const auto width =
      static_cast<std::size_t>(std::max(screen.size().columns - 2 * style::margin, 2));
  top_ = std::clamp(top_, row_ - std::min(row_, height - 1), row_);
  const std::size_t cursor_column = column_at(lines_[row_], place_);
  const std::size_t left = cursor_column < width ? 0 : cursor_column - width / 2;
  for (std::size_t index = top_; index < std::min(top_ + height, lines_.size()); ++index) {
    const std::string& line = lines_[index];
    const int row = top + static_cast<int>(index - top_);
    std::size_t column = 0;
    for (std::size_t place = 0; place < line.size() && column <= left + width; ++place) {
      if (!is_inside_character(line, place) && column++ >= left) {
        screen.put(style::margin + static_cast<int>(column - 1 - left), row,
                   column > left + width ? protocol::Cell{.ascii = '>', .style = style::lantern}
                                         : editor_cell(std::string_view(line).substr(place)));
      }
    }
  }
  screen.cursor = {
      std::min(style::margin + static_cast<int>(cursor_column - left), screen.size().columns - 1),
      std::min(top + static_cast<int>(row_ - top_), screen.size().rows - 1)};
}

}  // namespace gloam::daemon
