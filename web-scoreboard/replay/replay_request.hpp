#pragma once

#include <string>
#include <string_view>

namespace gloam::web {

/// What a page asks of its replay. docs/reference/replays.md lists the messages.
struct ReplayRequest {
  enum class Kind { play, pause, seek, turn, speed, panel };

  /// Throws a Refusal that says what is wrong.
  static ReplayRequest parse(std::string_view message);
  /// Also refuses `turn` and `panel`, which a recording does not have.
  static ReplayRequest parse_for_recording(std::string_view message);

  Kind kind = Kind::pause;
  /// A step, a turn, or a notch of speed.
  int number = 0;
  /// Empty for none.
  std::string panel;
};

}  // namespace gloam::web
