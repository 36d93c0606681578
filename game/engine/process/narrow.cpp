#include "game/engine/process/narrow.hpp"

#include <seccomp.h>

#include <memory>
#include <stdexcept>

namespace gloam::engine {

void narrow_system_calls() {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(
      seccomp_init(SCMP_ACT_KILL_PROCESS), seccomp_release);
  bool is_built = filter != nullptr;
  // The first exception calls futex, and must get far enough to be reported to the host.
  for (const int call :
       {SCMP_SYS(read), SCMP_SYS(ppoll), SCMP_SYS(write), SCMP_SYS(pread64), SCMP_SYS(lseek),
        SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(rt_sigaction),
        SCMP_SYS(futex), SCMP_SYS(restart_syscall), SCMP_SYS(exit_group)}) {
    is_built = is_built && seccomp_rule_add(filter.get(), SCMP_ACT_ALLOW, call, 0) == 0;
  }
  if (!is_built || seccomp_load(filter.get()) != 0) {
    throw std::runtime_error("seccomp is not available");
  }
}

}  // namespace gloam::engine
