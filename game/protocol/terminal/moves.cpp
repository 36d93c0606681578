#include "game/protocol/terminal/moves.hpp"

#include <cstdlib>

namespace gloam::protocol {
namespace {

std::string move_along(int distance, char onwards, char backwards) {
  if (distance == 0) {
    return "";
  }
  return "\x1b[" + (std::abs(distance) == 1 ? "" : std::to_string(std::abs(distance))) +
         (distance > 0 ? onwards : backwards);
}

}  // namespace

// Line feeds are avoided, because a telnet client or a recording's player may add a return.
std::string shortest_move(const std::optional<Position>& from, Position to,
                          const Palette& palette) {
  std::string outright = "\x1b[" + std::to_string(to.row + 1) +
                         (to.column == 0 ? "" : ';' + std::to_string(to.column + 1)) + 'H';
  if (!from) {
    return outright;
  }
  const int down = to.row - from->row;
  const int right = to.column - from->column;
  // Some terminals with few colours lack the VT100's index and reverse index.
  const bool can_index = palette.colours == Colours::full && std::abs(down) == 1;
  std::string relative = !can_index ? move_along(down, 'B', 'A') : down > 0 ? "\033D" : "\033M";
  relative += right < 0 && to.column == 0 ? "\r"
              : right < 0 && right > -4   ? std::string(-right, '\b')
                                          : move_along(right, 'C', 'D');
  return relative.size() < outright.size() ? relative : outright;
}

}  // namespace gloam::protocol
