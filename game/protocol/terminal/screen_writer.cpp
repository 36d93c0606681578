#include "game/protocol/terminal/screen_writer.hpp"

#include <boost/locale/utf.hpp>

#include <cstdlib>
#include <iterator>
#include <utility>

#include "game/protocol/terminal/moves.hpp"
#include "game/protocol/terminal/strokes.hpp"

namespace gloam::protocol {

void ScreenWriter::paint(const Screen& before, const Screen& after) {
  constexpr int most_spaces = 8;
  const Pen pen{place_.value_or(Position{}), ink_.value_or(Ink{})};
  for (const Stroke& stroke : plan_strokes(before, after, palette_, pen)) {
    move_to(stroke.start);
    stroke.is_blank ? set_ink_for_blanks(stroke.ink) : set_ink(stroke.ink);
    if (stroke.is_blank && erases_in_colour_ && stroke.length > most_spaces) {
      bytes_ += "\x1b[" + std::to_string(stroke.length) + 'X';
      continue;
    }
    const auto [column, row] = stroke.start;
    for (const Cell& cell : after.row(row).subspan(column, stroke.length)) {
      if (palette_.has_unicode && cell.has_own_glyph()) {
        append_utf8(bytes_, cell.glyph);
      } else {
        bytes_ += cell.ascii;
      }
    }
    // Terminals disagree on where the cursor is after the last column.
    const int end = column + stroke.length;
    place_ = end < after.size().columns ? std::optional(Position{end, row}) : std::nullopt;
  }
}

// This uses index and reverse index, which every terminal with scrolling regions has.
void ScreenWriter::scroll(int top, int bottom, int distance) {
  set_ink_for_blanks(mark_for({}, palette_).ink);
  bytes_ += "\x1b[" + std::to_string(top + 1) + ';' + std::to_string(bottom + 1) + 'r';
  place_.reset();
  move_to({0, distance > 0 ? bottom : top});
  for (int count = std::abs(distance); count > 0; --count) {
    bytes_ += distance > 0 ? "\033D" : "\033M";
  }
  bytes_ += "\x1b[r";
  place_.reset();
}

void ScreenWriter::move_to(Position place) {
  if (place_ != place) {
    bytes_ += shortest_move(std::exchange(place_, place), place, palette_);
  }
}

void ScreenWriter::set_ink(const Ink& ink) {
  if (ink_ != ink) {
    bytes_ += change_ink(std::exchange(ink_, ink), ink);
  }
}

void ScreenWriter::set_ink_for_blanks(const Ink& ink) {
  if (!ink_ || !are_alike_for_blanks(*ink_, ink)) {
    set_ink(ink);
  }
}

std::string ScreenWriter::take_bytes() { return std::exchange(bytes_, {}); }

void append_utf8(std::string& text, char32_t character) {
  boost::locale::utf::utf_traits<char>::encode(character, std::back_inserter(text));
}

}  // namespace gloam::protocol
