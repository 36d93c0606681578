#pragma once

#include <string>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::engine {

/// Turns screens into bytes for one kind of terminal. ncurses keeps its state in globals, so a
/// process has at most one. It is never ended: the host restores the terminal.
class CursesTerminal {
 public:
  /// Reads terminfo and the locale, and is the last thing in a playing engine that opens a file.
  CursesTerminal(const std::string& term, bool wants_unicode);

  std::string paint(const protocol::Screen& screen);

  /// Makes the next paint assume nothing of what the terminal shows.
  void forget();

 private:
  void put(int column, int row, const protocol::Cell& cell) const;

  bool has_unicode_;
  std::string unsent_;
  protocol::Screen painted_{{0, 0}};
};

}  // namespace gloam::engine
