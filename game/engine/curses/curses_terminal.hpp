#pragma once

#include <string>

#include "game/engine/curses/attribute_filter.hpp"
#include "game/engine/curses/terminfo.hpp"
#include "game/protocol/terminal/screen_writer.hpp"

struct screen;

namespace gloam::engine {

/// Turns screens into bytes for one kind of terminal. ncurses keeps its state in globals, so a
/// process has at most one. It is never ended: the host restores the terminal.
///
/// ncurses paints every whole screen, and everything for an unusual terminal. The changes for a
/// standard one are written directly, in a tenth of the time.
class CursesTerminal {
 public:
  /// Reads terminfo and the locale, and is the last thing in a playing engine that opens a file.
  CursesTerminal(const std::string& term, bool wants_unicode);

  /// `options` are the player's, of which some are about the terminal.
  std::string paint(const protocol::Screen& picture, const protocol::Fields& options);
  /// Makes the next paint assume nothing of what the terminal shows.
  void forget();

 private:
  std::string paint_changes(const protocol::Screen& picture);
  std::string paint_by_curses(const protocol::Screen& picture, bool is_fresh);
  void start_afresh(protocol::Size size, const protocol::Palette& palette);
  /// Has the terminal move any rows that it already shows to where the picture wants them.
  void scroll_towards(const protocol::Screen& picture);

  bool can_encode_unicode_;
  /// What the terminal says of itself.
  protocol::Palette abilities_;
  Dialect dialect_;
  ::screen* described_ = nullptr;
  /// For a player who asks for more colours than the description has.
  ::screen* colourful_ = nullptr;

  protocol::Palette palette_;
  protocol::Screen painted_{{0, 0}};
  /// While there is one, ncurses does not know what the terminal shows.
  std::optional<protocol::ScreenWriter> writer_;
  bool is_forgotten_ = true;
  std::string unsent_;
  AttributeFilter attribute_filter_;
};

}  // namespace gloam::engine
