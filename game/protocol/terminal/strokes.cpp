#include "game/protocol/terminal/strokes.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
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

/// Whether the cell is next after the stroke, and as like its last one as needs no closer look.
bool goes_on(const Stroke& stroke, Position place, std::span<const Cell> row) {
  if (place.row != stroke.start.row || place.column != stroke.start.column + stroke.length) {
    return false;
  }
  const Cell& cell = row[place.column];
  const Cell& last = row[place.column - 1];
  return cell == last || (cell.style == last.style && last.ascii != ' ');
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

/// One number, since strokes are sorted at every paint. The pen's own ink comes first.
std::uint64_t order_of(const Stroke& stroke, const Ink& pen) {
  const Ink& ink = stroke.ink;
  std::uint64_t order = ink == pen ? 0 : 1;
  const auto append = [&order](int value, int bits) {
    order = order << bits | static_cast<std::uint64_t>(value);
  };
  append(ink.background + 1, 9);
  for (const bool attribute : {ink.reverse, ink.underline, ink.bold, ink.dim}) {
    append(attribute ? 1 : 0, 1);
  }
  append(ink.foreground + 1, 9);
  append(stroke.start.row, 9);
  append(stroke.start.column, 9);
  return order;
}

/// Orders the strokes so that each ink is set only once.
class Route {
 public:
  Route(const std::vector<Stroke>& found, const Pen& pen) : pen_(pen) {
    ordered_.reserve(found.size());
    std::vector<std::pair<std::uint64_t, const Stroke*>> by_order;
    by_order.reserve(found.size());
    for (const Stroke& stroke : found) {
      if (stroke.is_blank) {
        blanks_.push_back(stroke);
      } else {
        by_order.emplace_back(order_of(stroke, pen.ink), &stroke);
      }
    }
    std::ranges::sort(by_order, {}, [](const auto& entry) { return entry.first; });
    std::vector<Stroke> strokes(by_order.size());
    std::ranges::transform(by_order, strokes.begin(),
                           [](const auto& entry) { return *entry.second; });
    for (auto first = strokes.begin(); first != strokes.end();) {
      const auto last = std::ranges::find_if(
          first, strokes.end(), [&](const Stroke& stroke) { return stroke.ink != first->ink; });
      visit({first, last});
      first = last;
    }
    for (const Stroke& blank : blanks_) {
      if (blank.length > 0) {
        ordered_.push_back(blank);
      }
    }
  }

  std::vector<Stroke> take() { return std::move(ordered_); }

 private:
  /// Adds strokes that share an ink, each time choosing the nearest of the next few.
  void visit(std::span<Stroke> strokes) {
    constexpr std::size_t most_weighed = 12;
    for (; !strokes.empty(); strokes = strokes.subspan(1)) {
      const auto near = strokes.first(std::min(strokes.size(), most_weighed));
      const auto best = std::ranges::min_element(
          near, {}, [&](const Stroke& stroke) { return bytes_to_move(pen_.place, stroke.start); });
      std::rotate(near.begin(), best, best + 1);
      add(strokes.front());
      add_blanks_beside();
    }
  }

  // A blank suits every colour, so it waits until the pen passes close by.
  void add_blanks_beside() {
    auto blank = std::ranges::lower_bound(blanks_, pen_.place.row, {},
                                          [](const Stroke& stroke) { return stroke.start.row; });
    for (; blank != blanks_.end() && blank->start.row == pen_.place.row; ++blank) {
      if (blank->length > 0 && are_alike_for_blanks(pen_.ink, blank->ink) &&
          bytes_to_move(pen_.place, blank->start) <= 4) {
        add(*blank);
        blank->length = 0;
      }
    }
  }

  void add(const Stroke& stroke) {
    ordered_.push_back(stroke);
    pen_ = {{stroke.start.column + stroke.length, stroke.start.row},
            stroke.is_blank ? pen_.ink : stroke.ink};
  }

  Pen pen_;
  /// The blank strokes in reading order. One that has been added has its length set to 0.
  std::vector<Stroke> blanks_;
  std::vector<Stroke> ordered_;
};

}  // namespace

std::vector<Stroke> plan_strokes(const Screen& before, const Screen& after, const Palette& palette,
                                 const Pen& pen) {
  std::vector<Stroke> strokes;
  strokes.reserve(64);
  for (int row = 0; row < after.size().rows; ++row) {
    const auto was = before.row(row);
    const auto is = after.row(row);
    if (are_same(was, is)) {
      continue;
    }
    for (int column = 0; column < after.size().columns; ++column) {
      if (is[column] == was[column]) {
        continue;
      }
      // Most changed cells go on with the stroke before them, as a word or a wall does.
      if (!strokes.empty() && is[column].ascii != was[column].ascii &&
          goes_on(strokes.back(), {column, row}, is)) {
        ++strokes.back().length;
        continue;
      }
      const Mark mark = mark_for(is[column], palette);
      if (mark != mark_for(was[column], palette) &&
          (strokes.empty() || !reach_with_stroke(strokes.back(), {column, row}, after, palette))) {
        strokes.push_back({{column, row}, 1, mark.ink, mark.is_blank()});
      }
    }
  }
  return Route(strokes, pen).take();
}

}  // namespace gloam::protocol
