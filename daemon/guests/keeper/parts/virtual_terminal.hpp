#pragma once

#include <memory>
#include <string>

#include "daemon/guests/keeper/parts/sequence_filter.hpp"
#include "daemon/terminal/input.hpp"
#include "game/protocol/terminal/screen.hpp"

struct VTerm;

namespace gloam::keeper {

/// The terminal that a guest game talks to: libvterm, drawing straight on a screen of Gloam's.
class VirtualTerminal {
 public:
  explicit VirtualTerminal(protocol::Size size, Charset charset = Charset::utf8);
  VirtualTerminal(const VirtualTerminal&) = delete;
  VirtualTerminal& operator=(const VirtualTerminal&) = delete;
  ~VirtualTerminal();

  void feed(std::string_view bytes);
  void resize(protocol::Size size);
  void press(daemon::KeyPress press);
  void send_byte(std::uint8_t byte);
  /// The report reaches the game only if it has asked for mouse tracking.
  void use_mouse(const daemon::MouseReport& report);
  daemon::MouseTracking mouse_tracking() const { return mouse_tracking_; }

  const protocol::Screen& screen();
  /// The smallest size that holds everything written so far.
  protocol::Size extent() const { return extent_; }
  /// Keys, and answers to the game's questions. The caller erases what it has passed on.
  std::string& for_game() { return for_game_; }

 private:
  struct Callbacks;

  std::unique_ptr<VTerm, void (*)(VTerm*)> terminal_;
  protocol::Screen screen_;
  protocol::Size extent_{0, 0};
  protocol::Style pen_;
  bool shows_cursor_ = true;
  daemon::MouseTracking mouse_tracking_ = daemon::MouseTracking::none;
  Charset charset_;
  SequenceFilter filter_;
  std::string for_game_;
};

}  // namespace gloam::keeper
