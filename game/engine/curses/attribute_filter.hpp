#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/ink.hpp"

namespace gloam::engine {

/// Shortens the output of ncurses, which resets every attribute around each change of colour.
/// A change is held back until something is written that shows it, and then sent as one sequence.
/// That saves over half of the bytes of a whole screen, and of each key on a terminal of 8 colours.
class AttributeFilter {
 public:
  /// `bytes` holds whole sequences.
  std::string shorten(std::string_view bytes);
  /// Something else has written to the terminal.
  void forget();

 private:
  /// Returns false if it has a code that is not followed here.
  bool follow_sgr(std::string_view parameters);
  /// What must be sent ahead of this character or sequence.
  std::string prepare_for(std::string_view piece);

  /// As ncurses believes the terminal to be.
  protocol::Ink wanted_;
  std::optional<protocol::Ink> actual_;
  /// The last choice of character set that was sent.
  std::string character_set_;
  /// Until ncurses has sent such a sequence, the terminal may speak another language.
  bool knows_sgr_ = false;
  /// This terminal has attributes of its own, so its bytes pass as they are.
  bool has_given_up_ = false;
};

}  // namespace gloam::engine
