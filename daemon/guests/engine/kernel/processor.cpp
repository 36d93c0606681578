#include "daemon/guests/engine/kernel/processor.hpp"

#include <asm/prctl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstring>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/guests/engine/kernel/call.hpp"
#include "daemon/guests/pinned/pinned_program.hpp"

namespace gloam::guest_engine {

extern "C" {
/// Saves the caller's registers on its stack, and jumps into the guest.
void gloam_enter_guest(const Registers* registers, std::uint64_t* own_stack);
/// Returns from `gloam_enter_guest`.
[[noreturn]] void gloam_leave_guest(std::uint64_t own_stack);
}

static_assert(offsetof(Registers, general) == 512 && REG_R8 == 0 && REG_RDI == 8 && REG_RSP == 15 &&
              REG_EFL == 17);

asm(R"(
  .pushsection .text
  .globl gloam_enter_guest, gloam_leave_guest
gloam_enter_guest:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rsi)
  fxrstor64 (%rdi)
  add $512, %rdi
  mov %ss, %eax; push %rax; pushq 120(%rdi); pushq 136(%rdi)
  mov %cs, %eax; push %rax; pushq 128(%rdi)
  mov 0(%rdi), %r8; mov 8(%rdi), %r9; mov 16(%rdi), %r10; mov 24(%rdi), %r11
  mov 32(%rdi), %r12; mov 40(%rdi), %r13; mov 48(%rdi), %r14; mov 56(%rdi), %r15
  mov 72(%rdi), %rsi; mov 80(%rdi), %rbp; mov 88(%rdi), %rbx; mov 96(%rdi), %rdx
  mov 104(%rdi), %rax; mov 112(%rdi), %rcx; mov 64(%rdi), %rdi
  iretq
gloam_leave_guest:
  mov %rdi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret
  .popsection
)");

namespace {

constexpr const char* trap_failure = "cannot trap the game's system calls";
/// The rest of what `fxsave` writes is reserved, and differs between processors.
constexpr std::size_t floating_bytes = 416;
constexpr std::size_t place_of_mxcsr = 24;

// The C library's wrapper could touch `errno`, which is found through this pointer.
[[gnu::always_inline]] inline void set_thread_pointer(std::uint64_t pointer) {
  long call = SYS_arch_prctl;
  asm volatile("syscall" : "+a"(call) : "D"(ARCH_SET_FS), "S"(pointer) : "rcx", "r11", "memory");
}

// The engine's own code lies between `engine_address` and 4 GiB, and no guest's does.
void trap_calls_of_guests() {
  constexpr std::uint32_t low_half = offsetof(seccomp_data, instruction_pointer);
  std::array<sock_filter, 6> program{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, low_half + 4},
                                      {BPF_JMP | BPF_JEQ | BPF_K, 0, 3, 0},
                                      {BPF_LD | BPF_W | BPF_ABS, 0, 0, low_half},
                                      {BPF_JMP | BPF_JGE | BPF_K, 0, 1, daemon::engine_address},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_TRAP}}};
  const sock_fprog filter{program.size(), program.data()};
  daemon::checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), trap_failure);
  daemon::checked(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter), trap_failure);
}

}  // namespace

struct Processor::Traps {
  // This begins with the guest's thread pointer, so it must not look for a stack canary.
  __attribute__((no_stack_protector)) static void on_signal(int signal, siginfo_t* info,
                                                            void* argument) {
    const auto& context = *static_cast<const ucontext_t*>(argument);
    Processor& processor = **static_cast<Processor**>(context.uc_stack.ss_sp);
    set_thread_pointer(processor.own_thread_pointer_);
    if (processor.running_ == nullptr) {
      _exit(128 + signal);  // The guest has passed a wild pointer to a call.
    }
    Registers& registers = *processor.running_;
    std::memcpy(registers.general.data(), context.uc_mcontext.gregs, sizeof registers.general);
    std::memcpy(registers.floating.data(), context.uc_mcontext.fpregs, floating_bytes);
    std::memset(&registers.floating.at(place_of_mxcsr + 4), 0, 4);
    processor.stop_ = signal == SIGSYS ? Stop::system_call : Stop::fault;
    if (signal == SIGSEGV && info->si_code == SI_KERNEL &&
        std::memcmp(in_guest<char>(registers[REG_RIP]), "\x0f\x31", 2) == 0) {
      registers[REG_RIP] += 2;
      processor.stop_ = Stop::time_stamp;
    }
    gloam_leave_guest(processor.own_stack_);
  }
};

Registers Registers::at_start(std::uint64_t entry, std::uint64_t stack) {
  constexpr std::uint16_t x87_control = 0x37f;
  constexpr std::uint32_t mxcsr = 0x1f80;
  constexpr std::uint64_t usual_flags = 0x202;
  Registers registers;
  std::memcpy(registers.floating.data(), &x87_control, sizeof x87_control);
  std::memcpy(&registers.floating.at(place_of_mxcsr), &mxcsr, sizeof mxcsr);
  registers[REG_RIP] = entry;
  registers[REG_RSP] = stack;
  registers[REG_EFL] = usual_flags;
  return registers;
}

Processor::Processor() : signal_stack_(4096) {
  signal_stack_.front() = this;
  const stack_t stack{.ss_sp = signal_stack_.data(),
                      .ss_size = signal_stack_.size() * sizeof(void*)};
  daemon::checked(sigaltstack(&stack, nullptr), trap_failure);
  daemon::checked(syscall(SYS_arch_prctl, ARCH_GET_FS, &own_thread_pointer_), trap_failure);
  // The handler never returns, so it must not block its signal.
  struct sigaction action {};
  action.sa_sigaction = Traps::on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigset_t trapped;
  sigemptyset(&trapped);
  for (const int signal : {SIGSYS, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP}) {
    daemon::checked(sigaction(signal, &action, nullptr), trap_failure);
    sigaddset(&trapped, signal);
  }
  sigprocmask(SIG_UNBLOCK, &trapped, nullptr);
  daemon::checked(prctl(PR_SET_TSC, PR_TSC_SIGSEGV, 0, 0, 0), trap_failure);
  trap_calls_of_guests();
}

Processor::Stop Processor::run(Registers& registers) {
  running_ = &registers;
  set_thread_pointer(registers.thread_pointer);
  gloam_enter_guest(&registers, &own_stack_);
  running_ = nullptr;
  return stop_;
}

}  // namespace gloam::guest_engine
