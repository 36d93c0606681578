#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

/// Runs one of the server's helpers, in a new session and with no environment.
class ChildProcess {
 public:
  /// The program is the first word, unless `path` names it.
  ChildProcess(const std::vector<std::string>& words, int input, int output,
               const char* path = nullptr);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { stop(); }

  struct End {
    int status = 0;
    /// The helper's error output, on one line. It never comes from a game or a client.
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

/// Returns zero if there is no such process.
std::chrono::nanoseconds processor_time_of(pid_t id);

/// Sends SIGKILL through a pidfd, which cannot come to mean another process.
void kill_process(const Descriptor& handle);

/// Returns a copy of the program in memory, which can be run, and which nobody can change.
Descriptor sealed_program(const char* name, std::string_view program);

/// Waits for bytes, and returns none at the end of input. Throws Refusal with the message
/// `lateness` after the deadline.
std::string read_by(int socket, std::chrono::steady_clock::time_point deadline,
                    const std::string& lateness);

}  // namespace gloam::daemon
