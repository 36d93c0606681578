#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// A key as the terminal sent it: every control character is itself, and Shift is a modifier.
struct KeyPress {
  /// The bits of xterm's modifier parameter, less one.
  enum Modifier : std::uint8_t { shift = 1, alt = 2, control = 4 };

  protocol::Key key{};
  std::uint8_t modifiers = 0;
  bool operator==(const KeyPress&) const = default;
};

/// NUL, or a byte that is not part of UTF-8. Some terminals send Meta with a key in this way.
struct RawByte {
  std::uint8_t value = 0;
  bool operator==(const RawByte&) const = default;
};

struct MouseReport {
  /// xterm's code for the button, its modifiers and whether the mouse moved.
  std::uint8_t code = 0;
  bool is_release = false;
  protocol::Position place;
  bool operator==(const MouseReport&) const = default;
};

/// What a terminal is to report of its mouse. Each includes those before it.
enum class MouseTracking : std::uint8_t { none, clicks, drags, moves };

/// One thing that a terminal's user did. Only guest games receive every kind.
using Input = std::variant<KeyPress, RawByte, MouseReport>;

/// Returns the key that the lobby and Gloam's own game see for the input, if any.
std::optional<protocol::Key> plain_key(const Input& input);

/// Returns where the first button was pressed, if that is what the input is.
std::optional<protocol::Position> clicked_place(const Input& input);

}  // namespace gloam::daemon
