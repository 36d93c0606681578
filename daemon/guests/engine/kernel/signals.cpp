#include "daemon/guests/engine/kernel/signals.hpp"

#include <bit>
#include <csignal>
#include <new>

namespace gloam::guest_engine {

namespace {

constexpr std::uint64_t bit_of(int signal) { return std::uint64_t{1} << (signal - 1); }

// Nobody could continue a game that had stopped.
constexpr std::uint64_t harmless_signals = bit_of(SIGCHLD) | bit_of(SIGWINCH) | bit_of(SIGURG) |
                                           bit_of(SIGCONT) | bit_of(SIGSTOP) | bit_of(SIGTSTP) |
                                           bit_of(SIGTTIN) | bit_of(SIGTTOU);

/// This lies on the guest's stack, so a handler that jumps out leaves nothing behind.
struct HandlerFrame {
  Registers registers;
  std::uint64_t blocked = 0;
  siginfo_t info{};
  ucontext_t context{};
};

}  // namespace

void Signals::raise(int signal) {
  require(signal >= 0 && signal <= 64, EINVAL);
  pending_ |= signal == 0 ? 0 : bit_of(signal);
}

int Signals::next() {
  while ((pending_ & ~blocked_) != 0) {
    const int signal = std::countr_zero(pending_ & ~blocked_) + 1;
    pending_ &= ~bit_of(signal);
    if (is_handled(signal) ||
        (actions_.at(signal).handler == 0 && (bit_of(signal) & harmless_signals) == 0)) {
      return signal;
    }
  }
  return 0;
}

bool Signals::restarts_calls(int signal) const {
  return (actions_.at(signal).flags & SA_RESTART) != 0;
}

void Signals::enter_handler(int signal, Registers& registers) {
  constexpr std::uint64_t red_zone = 128;
  Action& action = actions_.at(signal);
  const std::uint64_t place =
      (registers[REG_RSP] - red_zone - sizeof(HandlerFrame)) & ~std::uint64_t{15};
  auto* const frame = new (in_guest<void>(place)) HandlerFrame{registers, blocked_};
  frame->info.si_signo = signal;
  const std::uint64_t thread_pointer = registers.thread_pointer;
  registers = Registers::at_start(action.handler, place - sizeof action.restorer);
  registers.thread_pointer = thread_pointer;
  *in_guest<std::uint64_t>(registers[REG_RSP]) = action.restorer;
  registers[REG_RDI] = signal;
  registers[REG_RSI] = reinterpret_cast<std::uint64_t>(&frame->info);
  registers[REG_RDX] = reinterpret_cast<std::uint64_t>(&frame->context);
  blocked_ |= action.mask | ((action.flags & SA_NODEFER) != 0 ? 0 : bit_of(signal));
  if ((action.flags & SA_RESETHAND) != 0) {
    action = {};
  }
}

void Signals::leave_handler(Registers& registers) {
  const HandlerFrame& frame = *in_guest<HandlerFrame>(registers[REG_RSP]);
  blocked_ = frame.blocked;
  registers = frame.registers;
}

void Signals::forget_handlers() {
  for (Action& action : actions_) {
    action = {.handler = action.handler == 1 ? 1U : 0U};
  }
}

void Signals::rt_sigaction(const Call& call) {
  const int signal = call.integer(0);
  require(signal >= 1 && signal <= 64, EINVAL);
  const Action before = actions_.at(signal);
  if (const auto* const wanted = call.pointer<const Action>(1)) {
    require(signal != SIGKILL && signal != SIGSTOP, EINVAL);
    actions_.at(signal) = *wanted;
  }
  if (auto* const old = call.pointer<Action>(2)) {
    *old = before;
  }
}

void Signals::rt_sigprocmask(const Call& call) {
  const std::uint64_t before = blocked_;
  if (const auto* const set = call.pointer<const std::uint64_t>(1)) {
    const int how = call.integer(0);
    blocked_ = (how == SIG_BLOCK     ? before | *set
                : how == SIG_UNBLOCK ? before & ~*set
                                     : *set) &
               ~bit_of(SIGKILL);
  }
  if (auto* const old = call.pointer<std::uint64_t>(2)) {
    *old = before;
  }
}

}  // namespace gloam::guest_engine
