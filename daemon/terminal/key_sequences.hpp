#pragma once

#include <optional>
#include <string_view>

#include "daemon/terminal/input.hpp"

// This decodes the bytes that xterm and its relatives send, whatever the terminal's name.

namespace gloam::daemon {

inline constexpr std::size_t longest_key_sequence = 32;

/// The first key sequence in some bytes.
struct KeySequence {
  /// The length in bytes, which is at least 1.
  std::size_t length = 1;
  /// Empty for a sequence that means nothing here.
  std::optional<Input> input;
  /// More bytes could change its meaning. The other fields give its meaning if none come.
  bool may_grow = false;
  /// True for a control sequence that has not ended within `longest_key_sequence`.
  bool is_overlong = false;
};

/// `bytes` must not be empty.
KeySequence first_key_sequence(std::string_view bytes);

/// Whether it can stand between a control sequence's introducer and its final byte.
constexpr bool is_sequence_parameter(char byte) { return byte >= ' ' && byte < '@'; }
constexpr bool is_sequence_final(char byte) { return byte >= '@' && byte <= '~'; }

}  // namespace gloam::daemon
