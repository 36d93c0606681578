#pragma once

#include <optional>
#include <string_view>

#include "daemon/terminal/input.hpp"

// The bytes that xterm and its relatives send, whatever they call themselves.

namespace gloam::daemon {

inline constexpr std::size_t longest_key_sequence = 32;

/// What some bytes begin with.
struct KeySequence {
  /// In bytes, and at least 1.
  std::size_t length = 1;
  /// Empty for a sequence that means nothing here.
  std::optional<Input> input;
  /// More bytes could make it something else. The rest is then how it reads if none come.
  bool may_grow = false;
  /// It is a control sequence that has not ended within `longest_key_sequence`.
  bool is_overlong = false;
};

/// There must be a byte.
KeySequence first_key_sequence(std::string_view bytes);

/// Whether it can stand between a control sequence's introducer and its final byte.
constexpr bool is_sequence_parameter(char byte) { return byte >= ' ' && byte < '@'; }
constexpr bool is_sequence_final(char byte) { return byte >= '@' && byte <= '~'; }

}  // namespace gloam::daemon
