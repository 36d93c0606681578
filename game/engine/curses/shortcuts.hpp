#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/palette.hpp"

namespace gloam::engine {

/// Follows the cursor through the output of ncurses, and gives each series of moves its shortest
/// form. After anything that it does not understand, moves pass as they are until one names a
/// place.
class Shortcuts {
 public:
  explicit Shortcuts(protocol::Size size = {}, protocol::Palette palette = {})
      : size_(size), palette_(palette) {}

  /// `bytes` holds whole sequences.
  std::string shorten(std::string_view bytes);

 private:
  /// Empty unless this is a move to a place that is certain.
  std::optional<protocol::Position> goal_of(std::string_view piece) const;
  std::string catch_up();
  void follow(std::string_view piece);

  protocol::Size size_;
  protocol::Palette palette_;
  /// Where ncurses believes the cursor to be, and where it is.
  std::optional<protocol::Position> wanted_;
  std::optional<protocol::Position> actual_;
  bool has_scrolling_region_ = false;
};

}  // namespace gloam::engine
