#include "daemon/engines/host/sandbox.hpp"

#include <fcntl.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>

#include "daemon/base/system/confinement.hpp"

namespace gloam::daemon {
namespace {

// An allowed call can block only on the host, so any other delay costs the engine processor time.
std::vector<sock_filter> build_filter(FileAccess access) {
  SystemCallFilter filter;
  for (const int call :
       {SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(pread64), SCMP_SYS(lseek), SCMP_SYS(close),
        SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
        SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask), SCMP_SYS(getrandom), SCMP_SYS(arch_prctl),
        SCMP_SYS(set_tid_address), SCMP_SYS(restart_syscall), SCMP_SYS(exit),
        SCMP_SYS(exit_group)}) {
    filter.allow(call);
  }
  filter.allow(SCMP_SYS(ppoll),
               {argument_is(2, 0), argument_is(3, 0)});  // No time-out and no signal mask.
  filter.allow(SCMP_SYS(futex), {argument_is(1, FUTEX_WAKE_PRIVATE)});
  filter.allow(SCMP_SYS(execveat),
               {argument_is(0, Sandbox::image_descriptor), argument_is(4, AT_EMPTY_PATH)});
  // An engine may restrict itself further. Flags are refused, or it could answer its own calls.
  filter.allow(SCMP_SYS(prctl), {argument_is(0, PR_SET_NO_NEW_PRIVS)});
  // A guest game's engine uses these to trap the game's calls, and its reads of the time stamp.
  filter.allow(SCMP_SYS(sigaltstack));
  filter.allow(SCMP_SYS(prctl), {argument_is(0, PR_SET_TSC), argument_is(1, PR_TSC_SIGSEGV)});
  filter.allow(SCMP_SYS(seccomp), {argument_is(0, SECCOMP_SET_MODE_FILTER), argument_is(1, 0)});
  filter.allow(SCMP_SYS(seccomp), {argument_is(0, SECCOMP_SET_MODE_STRICT)});
  filter.allow(SCMP_SYS(seccomp), {argument_is(0, SECCOMP_GET_ACTION_AVAIL)});
  if (access == FileAccess::terminal_descriptions) {
    constexpr scmp_datum_t harmless_flags = O_CLOEXEC | O_NONBLOCK | O_NOCTTY | O_DIRECTORY;
    filter.allow(SCMP_SYS(openat), {argument_lacks(2, ~harmless_flags)});
    // ncurses compares the real ids with the effective ones, and looks before it opens.
    for (const int call :
         {SCMP_SYS(newfstatat), SCMP_SYS(fstat), SCMP_SYS(access), SCMP_SYS(faccessat),
          SCMP_SYS(getuid), SCMP_SYS(geteuid), SCMP_SYS(getgid), SCMP_SYS(getegid)}) {
      filter.allow(call);
    }
  }
  return filter.program();
}

}  // namespace

// One key can make Crawl build a level, or explore a whole one.
EngineLimits EngineLimits::for_guest(std::size_t file_bytes) const {
  EngineLimits limits = *this;
  limits.memory_mib = guest_memory_mib + 2 * static_cast<std::int64_t>(file_bytes >> 20);
  limits.answer_time *= 4;
  limits.time_per_event = std::chrono::milliseconds(250);
  limits.processor_time = std::chrono::hours(4);
  return limits;
}

Sandbox::Sandbox(EngineLimits limits)
    : limits_(limits),
      closed_filter_(build_filter(FileAccess::none)),
      reading_filter_(build_filter(FileAccess::terminal_descriptions)),
      terminal_folders_(readable_folders(
          {"/etc/terminfo", "/lib/terminfo", "/usr/share/terminfo", "/usr/lib/locale"})),
      no_folders_(readable_folders({})) {}

int Sandbox::highest_descriptor() const {
  return std::max(
      {spawn_descriptors_->highest_descriptor(), terminal_folders_.get(), no_folders_.get()});
}

const char* Sandbox::confine_self(FileAccess access, const EngineLimits& limits) const {
  constexpr rlim_t mib = 1024 * 1024;
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
    return "no_new_privs";
  }
  const Descriptor& folders = access == FileAccess::none ? no_folders_ : terminal_folders_;
  if (!impose_folders(folders)) {
    return "Landlock";
  }
  if (close_range(image_descriptor + 1, ~0U, 0) != 0) {
    return "close_range";
  }
  if (!impose_limit(RLIMIT_AS, limits.memory_mib * mib) || !impose_limit(RLIMIT_FSIZE, 4 * mib) ||
      !impose_limit(RLIMIT_CPU, limits.processor_time / std::chrono::seconds(1)) ||
      !impose_limit(RLIMIT_NOFILE, 8) || !impose_limit(RLIMIT_CORE, 0) ||
      !impose_limit(RLIMIT_MEMLOCK, 0)) {
    return "resource limits";
  }
  const auto& filter = access == FileAccess::none ? closed_filter_ : reading_filter_;
  return impose_filter(filter) ? nullptr : "seccomp";
}

}  // namespace gloam::daemon
