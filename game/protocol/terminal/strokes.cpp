#include "game/protocol/terminal/strokes.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <tuple>

namespace gloam::protocol {
namespace {

/// Returns false, leaving the stroke as it was, if the mark needs another ink.
bool lengthen_stroke(Stroke& stroke, const Mark& mark) {
  if (stroke.is_blank || mark.is_blank() ? !are_alike_for_blanks(stroke.ink, mark.ink)
                                         : stroke.ink != mark.ink) {
    return false;
  }
  if (!mark.is_blank()) {
    stroke.ink = mark.ink;
    stroke.is_blank = false;
  }
  ++stroke.length;
  return true;
}

// Writing a few unchanged cells again is shorter than moving over them.
bool reach_with_stroke(Stroke& stroke, Position goal, const Screen& screen,
                       const Palette& palette) {
  constexpr int most_rewritten = 3;
  const int end = stroke.start.column + stroke.length;
  if (goal.row != stroke.start.row || goal.column - end > most_rewritten) {
    return false;
  }
  Stroke longer = stroke;
  for (int column = end; column <= goal.column; ++column) {
    const Mark mark = mark_for(screen.at(column, goal.row), palette);
    if ((column < goal.column && mark.character > '~') || !lengthen_stroke(longer, mark)) {
      return false;
    }
  }
  stroke = longer;
  return true;
}

int bytes_to_move(Position from, Position to) {
  const auto along = [](int distance) {
    return distance == 0 ? 0 : std::abs(distance) == 1 ? 3 : std::abs(distance) < 10 ? 4 : 5;
  };
  const int down = to.row - from.row;
  const int right = to.column - from.column;
  const int outright = 6 + (to.row < 9 ? 0 : 1) + (to.column < 9 ? 0 : 1);
  return std::min(outright, (std::abs(down) == 1 ? 2 : along(down)) +
                                (right < 0 && to.column == 0 ? 1
                                 : right < 0 && right > -4   ? -right
                                                             : along(right)));
}

int bytes_to_ink(const Ink& pen, const Stroke& stroke) {
  const Ink& ink = stroke.ink;
  if (stroke.is_blank ? are_alike_for_blanks(pen, ink) : pen == ink) {
    return 0;
  }
  const auto colour = [](int from, int to) {
    return from == to ? 0 : to < 16 ? 3 : to < 100 ? 8 : 9;
  };
  return 2 + (stroke.is_blank ? 0 : colour(pen.foreground, ink.foreground)) +
         colour(pen.background, ink.background) +
         (pen.bold == ink.bold && pen.dim == ink.dim && pen.reverse == ink.reverse ? 0 : 2);
}

// The cheapest next, each time.
void order_strokes(std::vector<Stroke>& strokes) {
  Pen pen;
  for (std::size_t done = 0; done + 1 < strokes.size(); ++done) {
    pen = pen_after(pen, strokes[done]);
    auto best = strokes.end();
    int fewest = std::numeric_limits<int>::max();
    const auto next = strokes.begin() + static_cast<std::ptrdiff_t>(done) + 1;
    for (auto stroke = next; stroke != strokes.end(); ++stroke) {
      const int bytes = bytes_to_begin(pen, *stroke);
      // A blank suits every colour, so it waits until the pen passes close by.
      const int weight = bytes + (stroke->is_blank && bytes > 4 ? 2 : 0);
      if (weight < fewest) {
        fewest = weight;
        best = stroke;
      }
    }
    std::rotate(next, best, best + 1);
  }
}

}  // namespace

Pen pen_after(const Pen& pen, const Stroke& stroke) {
  return {{stroke.start.column + stroke.length, stroke.start.row},
          stroke.is_blank && are_alike_for_blanks(pen.ink, stroke.ink) ? pen.ink : stroke.ink};
}

int bytes_to_begin(const Pen& pen, const Stroke& stroke) {
  return bytes_to_move(pen.place, stroke.start) + bytes_to_ink(pen.ink, stroke);
}

std::vector<Stroke> plan_strokes(const Screen& before, const Screen& after,
                                 const Palette& palette) {
  std::vector<Stroke> strokes;
  for (int row = 0; row < after.size().rows; ++row) {
    for (int column = 0; column < after.size().columns; ++column) {
      if (after.at(column, row) == before.at(column, row)) {
        continue;
      }
      const Mark mark = mark_for(after.at(column, row), palette);
      if (mark != mark_for(before.at(column, row), palette) &&
          (strokes.empty() || !reach_with_stroke(strokes.back(), {column, row}, after, palette))) {
        strokes.push_back({{column, row}, 1, mark.ink, mark.is_blank()});
      }
    }
  }
  if (strokes.size() <= most_ordered_strokes) {
    order_strokes(strokes);
  } else {
    std::ranges::stable_sort(strokes, {}, [](const Stroke& stroke) {
      const Ink& ink = stroke.ink;
      return std::tuple(ink.background, ink.reverse, ink.bold, ink.dim, ink.foreground);
    });
  }
  return strokes;
}

}  // namespace gloam::protocol
