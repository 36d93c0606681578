#pragma once

#include <sys/ucontext.h>

#include <array>
#include <cstdint>
#include <vector>

namespace gloam::guest_engine {

struct Registers {
  /// Returns the state in which Linux starts a program.
  static Registers at_start(std::uint64_t entry, std::uint64_t stack);

  std::uint64_t& operator[](int name) { return general.at(name); }
  std::uint64_t operator[](int name) const { return general.at(name); }

  /// As `fxsave` writes it.
  alignas(16) std::array<std::uint8_t, 512> floating{};
  /// Indexed by `REG_RAX` and its like.
  std::array<std::uint64_t, NGREG> general{};
  std::uint64_t thread_pointer = 0;
};

/// Runs a guest's machine code in this process, and stops it whenever it would reach the outside.
/// It makes a game repeatable, and is no defence against one: that is the host's sandbox. A process
/// may make only one.
class Processor {
 public:
  enum class Stop { system_call, time_stamp, fault };

  Processor();
  Processor(const Processor&) = delete;
  Processor& operator=(const Processor&) = delete;
  ~Processor() = default;

  /// After a system call or a read of the time stamp, the registers are those after that
  /// instruction.
  Stop run(Registers& registers);

 private:
  struct Traps;

  /// Signals are handled here, so that they leave nothing on the guest's stack. It begins with a
  /// pointer to this object.
  std::vector<Processor*> signal_stack_;
  std::uint64_t own_thread_pointer_ = 0;
  std::uint64_t own_stack_ = 0;
  Registers* running_ = nullptr;
  Stop stop_ = Stop::fault;
};

}  // namespace gloam::guest_engine
