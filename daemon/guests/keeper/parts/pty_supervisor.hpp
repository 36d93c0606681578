#pragma once

#include <chrono>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/guests/keeper/parts/pending_size.hpp"
#include "daemon/guests/keeper/parts/virtual_terminal.hpp"

namespace gloam::keeper {

/// Runs one game on a pseudo-terminal, as the first process of its sandbox. Standard input is a
/// socket to the daemon. If that closes for any reason, the game is hung up on.
class PtySupervisor {
 public:
  struct Terms {
    protocol::Size size;
    Charset charset = Charset::utf8;
    int save_signal = 0;
    std::string_view save_keys;
    std::chrono::seconds save_time{};
    /// The array ends with a null pointer.
    char** command = nullptr;
  };

  explicit PtySupervisor(const Terms& terms);

  /// Returns the game's exit status, or 128 plus the signal that killed it.
  int run();

 private:
  using Clock = std::chrono::steady_clock;

  void serve();
  void read_from_daemon();
  void handle_request(std::string_view request);
  void resize(protocol::Size size);
  /// Returns whether any output was read.
  bool read_from_game();
  void show();
  void await_saving();
  /// Returns whether any process is left.
  bool reap();

  Terms terms_;
  VirtualTerminal terminal_;
  PendingSize pending_size_;
  protocol::Screen shown_{{0, 0}};
  daemon::MouseTracking shown_mouse_ = daemon::MouseTracking::none;
  daemon::Descriptor master_;
  daemon::Descriptor child_signals_;
  pid_t game_ = 0;
  std::optional<int> status_;
  std::string requests_;
  bool is_connected_ = true;
  bool is_frame_wanted_ = false;
  /// When the screen may first have changed since the last frame. Empty if it has not.
  std::optional<Clock::time_point> changed_at_;
};

}  // namespace gloam::keeper
