#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "daemon/engines/host/engine_image.hpp"
#include "daemon/engines/host/sandbox.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

/// A request, and the number of events in it, which decides how long its answer may take.
struct Question {
  protocol::Request request;
  std::uint32_t event_count = 0;
  /// Replaces the usual time, for a question whose answer can be done without.
  std::optional<std::chrono::milliseconds> patience;
};

/// A sandboxed engine and the socket to it. Nothing here blocks, and every fault of the engine is
/// an EngineError. It dies with the thread that started it.
class EngineProcess {
 public:
  EngineProcess(const Sandbox& sandbox, const EngineImage& image, FileAccess access);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess();

  int socket() const { return socket_.get(); }

  /// Returns how long the answer may take.
  std::chrono::milliseconds ask(const Question& question);
  /// Call when the socket is writable. Returns whether all of the request has gone.
  bool send_more();
  /// Call when the socket is readable. Anything but one reply to each request is a fault.
  std::optional<protocol::Reply> receive();

  std::chrono::nanoseconds processor_time() const;
  void lower_priority();
  bool has_low_priority() const { return has_low_priority_; }

  /// Whether the process is blocked in a system call, and so is neither running nor stopped.
  bool is_asleep() const;

 private:
  struct Death {
    std::string words;
    bool is_from_outside = false;
  };

  Death stop();
  [[noreturn]] void throw_exit_cause();

  EngineLimits limits_;
  Descriptor socket_;
  pid_t id_ = 0;
  /// A pidfd, since the site's process may not signal by id.
  Descriptor handle_;
  std::shared_ptr<Reaper> reaper_;
  bool has_low_priority_ = false;
  std::string unsent_;
  std::string received_;
  bool is_answer_due_ = false;
};

}  // namespace gloam::daemon
