#include "game/engine/curses/shift.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace gloam::engine {
namespace {

using protocol::Cell;
using Row = std::span<const Cell>;

using Bits = std::uint64_t;

constexpr Bits bits_of(char ascii, char16_t glyph, protocol::Style style) {
  return std::bit_cast<Bits>(Cell{ascii, glyph, style});
}

// An estimate, which stops counting at `enough`. It runs for hundreds of rows at each key, so it
// treats a cell as one word, and has no branch that depends on it.
int bytes_to_repaint(Row was, Row is, int enough = std::numeric_limits<int>::max()) {
  constexpr int move = 4;
  constexpr int change_of_colour = 4;  // which strokes share with other rows
  constexpr Bits glyph_bits = bits_of(0, 0xffff, {0});
  constexpr Bits style_bits = bits_of(0, 0, {0xff, 0xff, true, true, true});
  constexpr Bits seen_in_blanks =
      bits_of(0x7f, 0xffff, {.foreground = 0, .background = 0xff, .reverse = true});
  constexpr Bits blank = bits_of(' ', 0, {0});
  if (are_same(was, is)) {
    return 0;
  }
  int bytes = 0;
  int is_in_run = 0;
  Bits pen = bits_of(0, 0, {});
  const Cell* old_cell = was.data();
  for (const Cell& new_cell : is) {
    const auto before = std::bit_cast<Bits>(*old_cell++);
    const auto after = std::bit_cast<Bits>(new_cell);
    const int shows = static_cast<int>((after & seen_in_blanks) != blank);
    const int showed = static_cast<int>((before & seen_in_blanks) != blank);
    const int differs = static_cast<int>(after != before) & (shows | showed);
    const int needs_pen = differs & shows & static_cast<int>((after & style_bits) != pen);
    bytes +=
        differs * (move * (1 - is_in_run) + 1 + 2 * static_cast<int>((after & glyph_bits) != 0)) +
        needs_pen * change_of_colour;
    pen = needs_pen != 0 ? after & style_bits : pen;
    is_in_run = differs;
    if (bytes >= enough) {
      break;
    }
  }
  return bytes;
}

/// Weighs shifts by the bytes that they save.
class ShiftSearch {
 public:
  ShiftSearch(const protocol::Screen& before, const protocol::Screen& after)
      : before_(before), after_(after) {
    for (int row = 0; row < after.size().rows; ++row) {
      in_place_.push_back(bytes_to_repaint(before.row(row), after.row(row)));
    }
  }

  std::optional<Shift> best() {
    constexpr int furthest = 10;
    constexpr int worth_searching = 600;
    if (std::accumulate(in_place_.begin(), in_place_.end(), 0) < worth_searching) {
      return std::nullopt;
    }
    const std::vector<Cell> blank(after_.size().columns);
    for (int row = 0; row < after_.size().rows; ++row) {
      saved_if_blank_.push_back(in_place_[row] - bytes_to_repaint(blank, after_.row(row)));
    }
    for (int distance = 1; distance <= furthest; ++distance) {
      for (const int sign : {1, -1}) {
        if (is_promising(sign * distance)) {
          try_bands(distance, sign);
        }
      }
    }
    return best_;
  }

 private:
  /// Whether it would more than halve the work for any of a sample of the costly rows.
  bool is_promising(int distance) const {
    constexpr int costly = 40;
    for (int row = std::max(-distance, 0); row + std::max(distance, 0) < after_.size().rows;
         row += 3) {
      // A row that is cheap on a blank one has been replaced, and has not moved.
      const int half = (in_place_[row] - std::max(saved_if_blank_[row], 0)) / 2;
      if (2 * half >= costly &&
          bytes_to_repaint(before_.row(row + distance), after_.row(row), half) < half) {
        return true;
      }
    }
    return false;
  }

  /// Rows are counted from the edge that they move towards, which is the top if `sign` is 1.
  void try_bands(int distance, int sign) {
    const int rows = after_.size().rows;
    const auto row_at = [&](int count) { return sign > 0 ? count : rows - 1 - count; };
    // ncurses would paint a band again that has fewer rows than this.
    const int least_kept = std::max(distance, 3);
    int first = 0;
    int saved = 0;
    for (int last = 0; last + distance < rows; ++last) {
      if (saved <= 0) {
        first = last;
        saved = 0;
      }
      saved += in_place_[row_at(last)] -
               bytes_to_repaint(before_.row(row_at(last + distance)), after_.row(row_at(last)));
      int in_all = saved;
      for (int uncovered = last + 1; uncovered <= last + distance; ++uncovered) {
        in_all += saved_if_blank_[row_at(uncovered)];
      }
      if (in_all > most_saved_ && last - first + 1 >= least_kept) {
        most_saved_ = in_all;
        const int near = row_at(first);
        const int far = row_at(last + distance);
        best_ = {std::min(near, far), std::max(near, far), sign * distance};
      }
    }
  }

  const protocol::Screen& before_;
  const protocol::Screen& after_;
  /// For each row.
  std::vector<int> in_place_;
  std::vector<int> saved_if_blank_;
  std::optional<Shift> best_;
  /// At first, what a shift costs, and a margin for error.
  int most_saved_ = 80;
};

}  // namespace

std::optional<Shift> best_shift(const protocol::Screen& before, const protocol::Screen& after) {
  return ShiftSearch(before, after).best();
}

protocol::Screen shifted(const protocol::Screen& screen, const Shift& shift) {
  protocol::Screen result = screen;
  for (int row = shift.top; row <= shift.bottom; ++row) {
    const int source = row + shift.distance;
    const bool is_kept = source >= shift.top && source <= shift.bottom;
    for (int column = 0; column < screen.size().columns; ++column) {
      result.put(column, row, is_kept ? screen.at(column, source) : Cell{});
    }
  }
  return result;
}

}  // namespace gloam::engine
