#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

/// Runs bubblewrap with a keeper in it, or a mirror, in a new session and with no environment.
class SandboxedProcess {
 public:
  SandboxedProcess(const std::vector<std::string>& words, int input, int output);
  SandboxedProcess(const SandboxedProcess&) = delete;
  SandboxedProcess& operator=(const SandboxedProcess&) = delete;
  ~SandboxedProcess() { stop(); }

  struct End {
    int status = 0;
    /// Error output from bubblewrap or the keeper, on one line. It never comes from the game.
    std::string complaint;
  };

  /// Kills the process and any of its children that still run.
  End stop();
  bool has_ended() const;
  /// Leaves the process to end by itself. Returns its id, or 0 if it has been stopped.
  pid_t abandon() { return std::exchange(id_, 0); }

 private:
  Descriptor errors_;
  pid_t id_ = 0;
};

/// Waits for bytes, and returns none at the end of input. Throws Refusal with the message
/// `lateness` after the deadline.
std::string read_by(int socket, std::chrono::steady_clock::time_point deadline,
                    const std::string& lateness);

}  // namespace gloam::daemon
