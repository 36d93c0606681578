#include "game/engine/curses/tour.hpp"

#include <algorithm>
#include <numeric>

namespace gloam::engine {
namespace {

using protocol::Pen;
using protocol::Stroke;

/// A round of stops, in which the last is the pen's starting place and the rest are strokes.
class Tour {
 public:
  Tour(std::vector<Stroke> strokes, const Pen& start)
      : count_(strokes.size() + 1), order_(count_), bytes_(count_ * count_) {
    std::iota(order_.begin(), order_.end(), 0);
    // A blank keeps the ink that it has in the plan, or it would seem to join any two for nothing.
    std::vector<Pen> pens;
    for (Stroke& stroke : strokes) {
      pens.push_back(pen_after(pens.empty() ? start : pens.back(), stroke));
      stroke.ink = pens.back().ink;
      stroke.is_blank = false;
    }
    pens.push_back(start);
    for (std::size_t from = 0; from < count_; ++from) {
      for (std::size_t to = 0; to < strokes.size(); ++to) {
        bytes_[from * count_ + to] = bytes_to_begin(pens[from], strokes[to]);
      }
    }
  }

  /// The strokes' indices.
  std::span<const std::size_t> shortened() {
    for (std::size_t failures = 0; failures < count_;) {
      failures = swap_stretches() ? 0 : failures + 1;
      std::ranges::rotate(order_, order_.begin() + 1);
    }
    std::ranges::rotate(order_, std::ranges::max_element(order_));
    return std::span(order_).subspan(1);
  }

 private:
  int bytes(std::size_t from, std::size_t to) const {
    return bytes_[order_[from] * count_ + order_[to == count_ ? 0 : to]];
  }

  /// Exchanges the two stretches after the first stop, if any two are shorter the other way round.
  bool swap_stretches() {
    for (std::size_t middle = 2; middle < count_; ++middle) {
      // Any exchange that saves bytes saves some on its first link, seen from one of its three.
      const int saved = bytes(0, 1) - bytes(0, middle);
      for (std::size_t end = middle + 1; saved > 0 && end <= count_; ++end) {
        if (saved + bytes(middle - 1, middle) + bytes(end - 1, end) >
            bytes(middle - 1, end) + bytes(end - 1, 1)) {
          std::rotate(order_.data() + 1, order_.data() + middle, order_.data() + end);
          return true;
        }
      }
    }
    return false;
  }

  std::size_t count_;
  std::vector<std::size_t> order_;
  /// From each stop to each. Nothing is paid to return to the start.
  std::vector<int> bytes_;
};

}  // namespace

Pen shorten_tour(std::vector<Stroke>& strokes, const Pen& pen) {
  if (strokes.size() <= protocol::most_ordered_strokes) {
    Tour tour(strokes, pen);
    const std::vector<Stroke> planned = strokes;
    std::ranges::transform(tour.shortened(), strokes.begin(),
                           [&](std::size_t index) { return planned[index]; });
  }
  return std::accumulate(strokes.begin(), strokes.end(), pen, protocol::pen_after);
}

}  // namespace gloam::engine
