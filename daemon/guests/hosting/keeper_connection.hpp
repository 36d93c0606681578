#pragma once

#include <optional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/guests/sandbox/jailed_process.hpp"
#include "daemon/terminal/input.hpp"

namespace gloam::daemon {

/// The daemon's end of a keeper, which it trusts no more than the game. Frames come only when asked
/// for, at most 100 and 1 MB a second.
class KeeperConnection {
 public:
  /// They come from the loop, and must not destroy this.
  struct Callbacks {
    /// It may throw FormatError, which ends the keeper.
    std::function<void(const std::string& difference)> on_frame;
    std::function<void(const JailedProcess::End&)> on_end;
  };

  KeeperConnection(Loop& loop, const std::vector<std::string>& words, int lock,
                   Callbacks callbacks);
  KeeperConnection(const KeeperConnection&) = delete;
  KeeperConnection& operator=(const KeeperConnection&) = delete;
  /// A game that still runs is hung up on, and saves by itself.
  ~KeeperConnection() { process_->abandon(); }

  void press(const Input& input);
  /// What the game had asked for by its last frame.
  MouseTracking mouse_tracking() const { return mouse_tracking_; }
  void resize(protocol::Size size);
  /// What has not ended after `patience` is killed.
  void hang_up(std::chrono::seconds patience);

 private:
  void send(std::string_view order);
  void flush();
  void ask_for_frame();
  void receive();
  void end();

  Callbacks callbacks_;
  Descriptor socket_;
  std::optional<JailedProcess> process_;
  std::optional<Watch> watch_;
  std::string unsent_;
  std::string received_;
  MouseTracking mouse_tracking_ = MouseTracking::none;
  bool is_frame_due_ = false;
  bool is_hung_up_ = false;
  Timer pace_;
  Timer deadline_;
};

}  // namespace gloam::daemon
