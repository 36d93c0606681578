#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

/// bubblewrap with a keeper in it, or a mirror, in a session of its own and with no environment.
class JailedProcess {
 public:
  JailedProcess(const std::vector<std::string>& words, int input, int output);
  JailedProcess(const JailedProcess&) = delete;
  JailedProcess& operator=(const JailedProcess&) = delete;
  ~JailedProcess() { stop(); }

  struct End {
    int status = 0;
    /// From bubblewrap or the keeper, on one line. Never from the game.
    std::string complaint;
  };

  /// Kills all of it that has not ended.
  End stop();
  bool has_ended() const;
  /// Leaves it to end by itself. Returns its id, or 0 if it has been stopped.
  pid_t abandon() { return std::exchange(id_, 0); }

 private:
  Descriptor errors_;
  pid_t id_ = 0;
};

/// A connected pair, of which a child gets one.
std::pair<Descriptor, Descriptor> socket_pair();

/// Waits for bytes. Empty at the end. Throws Refusal with `lateness` after the deadline.
std::string read_by(int socket, std::chrono::steady_clock::time_point deadline,
                    const std::string& lateness);

}  // namespace gloam::daemon
