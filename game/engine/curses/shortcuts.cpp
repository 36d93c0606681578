#include "game/engine/curses/shortcuts.hpp"

#include <algorithm>
#include <utility>

#include "game/engine/curses/sequences.hpp"
#include "game/protocol/terminal/moves.hpp"

namespace gloam::engine {
namespace {

using protocol::Position;

std::optional<Position> moved_by(std::string_view piece, const std::optional<Position>& from) {
  const bool is_sequence = piece.starts_with(sequence_start) && piece.size() > 2;
  const std::vector<int> numbers =
      is_sequence ? numbers_in(piece.substr(2, piece.size() - 3)) : std::vector<int>();
  const int count = numbers.empty() ? 1 : std::max(numbers.front(), 1);
  const char command = numbers.empty() ? '\0' : piece.back();
  if (command == 'H') {
    return Position{numbers.size() > 1 ? std::max(numbers[1], 1) - 1 : 0, count - 1};
  }
  if (!from) {
    return std::nullopt;
  }
  const auto [column, row] = *from;
  if (command == 'A' || command == 'B' || piece == "\033M") {
    return Position{column, command == 'B' ? row + count : row - count};
  }
  if (command == 'C' || command == 'D' || piece == "\b") {
    return Position{command == 'C' ? column + count : column - count, row};
  }
  if (command == 'G' || piece == "\r") {
    return Position{count - 1, row};
  }
  return command == 'd' ? std::optional(Position{column, count - 1}) : std::nullopt;
}

}  // namespace

std::string Shortcuts::shorten(std::string_view bytes) {
  std::string result;
  while (!bytes.empty()) {
    const std::string_view piece = first_piece(bytes);
    bytes.remove_prefix(piece.size());
    if (const auto goal = goal_of(piece)) {
      wanted_ = goal;
    } else {
      result += catch_up();
      result += piece;
      follow(piece);
    }
  }
  return result + catch_up();
}

std::optional<Position> Shortcuts::goal_of(std::string_view piece) const {
  const auto goal = moved_by(piece, wanted_);
  // At an edge, a move may scroll or wrap.
  return goal && !has_scrolling_region_ && goal->column >= 0 && goal->column < size_.columns &&
                 goal->row >= 0 && goal->row < size_.rows
             ? goal
             : std::nullopt;
}

std::string Shortcuts::catch_up() {
  return wanted_ ? shortest_move(std::exchange(actual_, wanted_), *wanted_, palette_) : "";
}

void Shortcuts::follow(std::string_view piece) {
  const auto byte = static_cast<unsigned char>(piece.front());
  const bool is_sequence = piece.starts_with(sequence_start);
  const bool continues_character = (byte & 0xc0) == 0x80;
  if (continues_character || piece.starts_with("\x1b[?25") ||
      (is_sequence && std::string_view("mKX").find(piece.back()) != std::string_view::npos)) {
    return;
  }
  if (is_sequence && piece.ends_with('r')) {
    has_scrolling_region_ =
        piece != "\x1b[r" && piece != "\x1b[1;" + std::to_string(size_.rows) + 'r';
  }
  // Terminals disagree on where the cursor is after the last column.
  if (byte < ' ' || !wanted_ || ++wanted_->column == size_.columns) {
    wanted_.reset();
  }
  actual_ = wanted_;
}

}  // namespace gloam::engine
