#pragma once

#include <array>
#include <cstdint>

#include "daemon/guests/engine/kernel/call.hpp"
#include "daemon/guests/engine/kernel/processor.hpp"

namespace gloam::guest_engine {

/// One process's signals. They arrive only as a system call ends, and so always at the same point.
class Signals {
 public:
  /// Linux's `sigaction`.
  struct Action {
    std::uint64_t handler = 0;
    std::uint64_t flags = 0;
    std::uint64_t restorer = 0;
    std::uint64_t mask = 0;
  };

  void raise(int signal);
  bool is_handled(int signal) const { return actions_.at(signal).handler > 1; }
  /// Returns a signal that has come and would have an effect, or 0.
  int next();
  /// Whether a call that the signal interrupts is made again.
  bool restarts_calls(int signal) const;
  /// Makes the registers call the signal's handler.
  void enter_handler(int signal, Registers& registers);
  void leave_handler(Registers& registers);
  void forget_handlers();
  void forget_pending() { pending_ = 0; }

  /// These two serve the calls of the same names.
  void rt_sigaction(const Call& call);
  void rt_sigprocmask(const Call& call);

 private:
  std::array<Action, 65> actions_{};
  std::uint64_t blocked_ = 0;
  std::uint64_t pending_ = 0;
};

}  // namespace gloam::guest_engine
