#pragma once

#include <functional>
#include <list>
#include <stdexcept>

#include "daemon/guests/engine/kernel/program_loader.hpp"

namespace gloam::guest_engine {

/// The game has crashed, or has done something that cannot be repeated.
class GuestFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs one sitting of a guest game, in the place of Linux. A child that the game starts runs to
/// its end before its parent goes on, so nothing depends on scheduling.
class Machine {
 public:
  /// Is told of each system call that has ended. `is_known` is false if it was refused as unknown.
  using Observer = std::function<void(const Call& call, std::int64_t result, bool is_known)>;

  /// The system must outlast the machine. Throws GuestFault.
  Machine(Processor& processor, System& system, const std::string& folder, const Command& command);

  /// Runs until the game waits for a key or has exited. Throws GuestFault.
  void run(const Observer& observer);
  bool has_exited() const { return processes_.empty(); }
  /// The signal arrives at the next `run`.
  void raise(int signal) { processes_.back().signals.raise(signal); }

 private:
  /// Returns false if the call waits for a key.
  bool serve(const Call& call, const Observer& observer);
  Answer answer(const Call& call);
  void deliver(int signal);
  void fork(const Call& call);
  void execute(const Call& call);
  /// `status` is as wait(2) gives it.
  void end_process(int status);

  Processor& processor_;
  System& system_;
  /// Only the last one runs.
  std::list<Process> processes_;
  /// Whether the last process is in a call that waits for a key.
  bool is_waiting_ = false;
  int last_id_ = 0;
  std::size_t layer_count_ = 0;
};

}  // namespace gloam::guest_engine
