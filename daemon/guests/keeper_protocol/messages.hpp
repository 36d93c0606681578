#pragma once

#include <string>
#include <string_view>

#include "daemon/terminal/input.hpp"
#include "game/protocol/wire/bytes.hpp"

// The messages between the daemon and `gloam-keeper`, each with its length in front. Both programs
// come from one build, so the protocol has no version.

namespace gloam::keeper {

/// A request is one of these bytes followed by numbers. The keeper answers `next` with a frame as
/// soon as anything changes, and sends nothing else. When its input ends, it hangs up on the game.
enum class Request : std::uint8_t { next, key, byte, mouse, resize };

struct Frame {
  /// Throws FormatError.
  static Frame decode(std::string_view payload) {
    protocol::Reader in(payload);
    const auto mouse = in.number(static_cast<std::uint64_t>(daemon::MouseTracking::moves));
    return {static_cast<daemon::MouseTracking>(mouse), std::string(in.raw(in.remaining()))};
  }
  std::string encode() const { return static_cast<char>(mouse) + difference; }

  /// The mouse tracking that the game has asked for.
  daemon::MouseTracking mouse = daemon::MouseTracking::none;
  /// The change from the previous frame's screen.
  std::string difference;
};

inline std::string framed(std::string_view payload) {
  protocol::Writer frame;
  frame.word(static_cast<std::uint32_t>(payload.size()));
  frame.raw(payload);
  return frame.take();
}

}  // namespace gloam::keeper
