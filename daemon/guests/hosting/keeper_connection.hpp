#pragma once

#include <optional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/child_process.hpp"
#include "daemon/terminal/input.hpp"

namespace gloam::daemon {

/// The daemon's connection to a keeper, which it trusts no more than the game. Frames come only
/// when asked for, and at most 100 frames and 1 MB come in a second.
class KeeperConnection {
 public:
  /// These are called from the loop, and must not destroy the connection.
  struct Callbacks {
    /// It may throw FormatError, which ends the keeper.
    std::function<void(const std::string& difference)> on_frame;
    std::function<void(const ChildProcess::End&)> on_end;
  };

  KeeperConnection(Loop& loop, const std::vector<std::string>& words, int lock,
                   Callbacks callbacks);
  KeeperConnection(const KeeperConnection&) = delete;
  KeeperConnection& operator=(const KeeperConnection&) = delete;
  /// A game that still runs is hung up on, and saves by itself.
  ~KeeperConnection() { process_->abandon(); }

  void press(const Input& input);
  /// The mouse tracking that the game had asked for as of its last frame.
  MouseTracking mouse_tracking() const { return mouse_tracking_; }
  void resize(protocol::Size size);
  /// The sandbox is killed if it has not ended after `patience`.
  void hang_up(std::chrono::seconds patience);

 private:
  void send(std::string_view request);
  void flush();
  void ask_for_frame();
  void receive();
  void end();

  Callbacks callbacks_;
  Descriptor socket_;
  std::optional<ChildProcess> process_;
  std::optional<DescriptorWatch> watch_;
  std::string unsent_;
  std::string received_;
  MouseTracking mouse_tracking_ = MouseTracking::none;
  bool is_frame_due_ = false;
  bool is_hung_up_ = false;
  Timer pace_;
  Timer deadline_;
};

}  // namespace gloam::daemon
