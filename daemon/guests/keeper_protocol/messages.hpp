#pragma once

#include <string>
#include <string_view>

#include "daemon/terminal/input.hpp"
#include "game/protocol/wire/bytes.hpp"

// How the daemon and `gloam-keeper` talk, in frames with their length in front. They come from one
// build, so this has no version.

namespace gloam::keeper {

/// A byte, and then numbers. The keeper answers `next` with a frame, as soon as there is any
/// change, and says nothing else. The end of its input is the order to hang up.
enum class Order : std::uint8_t { next, key, byte, mouse, resize };

struct Frame {
  /// Throws FormatError.
  static Frame decode(std::string_view payload) {
    protocol::Reader in(payload);
    const auto mouse = in.number(static_cast<std::uint64_t>(daemon::MouseTracking::moves));
    return {static_cast<daemon::MouseTracking>(mouse), std::string(in.raw(in.remaining()))};
  }
  std::string encode() const { return static_cast<char>(mouse) + difference; }

  /// What the game has asked for.
  daemon::MouseTracking mouse = daemon::MouseTracking::none;
  /// From the screen of the frame before.
  std::string difference;
};

inline std::string framed(std::string_view payload) {
  protocol::Writer frame;
  frame.word(static_cast<std::uint32_t>(payload.size()));
  frame.raw(payload);
  return frame.take();
}

/// The terminal that games are told they have. Its description asks nothing that libvterm lacks.
inline constexpr const char* terminal_name = "tmux-256color";

}  // namespace gloam::keeper
