#pragma once

#include <deque>
#include <limits>
#include <memory>
#include <optional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/child_process.hpp"

namespace gloam::daemon {

/// Keeps `gloam-connect` running, and has it fork a process for each connection.
class ConnectionStarter {
 public:
  /// Keeps its own copy of the program, which an upgrade cannot change. Throws if it does not run.
  ConnectionStarter(Loop& loop, std::string_view program);

  /// Hands this end of a channel to a new process, unless it has gone by its turn, and closes it.
  void start(const std::shared_ptr<Descriptor>& channel);

  /// Until the next call, at most this many processes are started, and the rest wait their turn.
  void allow(int starts);

 private:
  void launch();
  void hear();
  void send_waiting();

  Loop& loop_;
  Descriptor program_;
  std::optional<ChildProcess> process_;
  Descriptor socket_;
  std::optional<DescriptorWatch> watch_;
  Timer retry_timer_;
  int starts_left_ = std::numeric_limits<int>::max();
  std::deque<std::weak_ptr<Descriptor>> waiting_;
};

}  // namespace gloam::daemon
