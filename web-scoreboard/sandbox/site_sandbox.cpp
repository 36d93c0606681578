#include "web-scoreboard/sandbox/site_sandbox.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/base/system/confinement.hpp"
#include "daemon/engines/host/sandbox.hpp"

namespace gloam::web {

namespace {

using daemon::argument_is;
using daemon::argument_lacks;

void allow_serving(daemon::SystemCallFilter& filter) {
  for (const int call : {SCMP_SYS(read),
                         SCMP_SYS(write),
                         SCMP_SYS(pread64),
                         SCMP_SYS(lseek),
                         SCMP_SYS(close),
                         SCMP_SYS(fstat),
                         SCMP_SYS(newfstatat),
                         SCMP_SYS(accept4),
                         SCMP_SYS(recvfrom),
                         SCMP_SYS(recvmsg),
                         SCMP_SYS(shutdown),
                         SCMP_SYS(getpeername),
                         SCMP_SYS(getsockname),
                         SCMP_SYS(getsockopt),
                         SCMP_SYS(setsockopt),
                         SCMP_SYS(poll),
                         SCMP_SYS(ppoll),
                         SCMP_SYS(epoll_create1),
                         SCMP_SYS(epoll_ctl),
                         SCMP_SYS(epoll_wait),
                         SCMP_SYS(epoll_pwait),
                         SCMP_SYS(eventfd2),
                         SCMP_SYS(timerfd_create),
                         SCMP_SYS(timerfd_settime),
                         SCMP_SYS(brk),
                         SCMP_SYS(mmap),
                         SCMP_SYS(munmap),
                         SCMP_SYS(mremap),
                         SCMP_SYS(mprotect),
                         SCMP_SYS(madvise),
                         SCMP_SYS(futex),
                         SCMP_SYS(rseq),
                         SCMP_SYS(set_robust_list),
                         SCMP_SYS(sched_yield),
                         SCMP_SYS(rt_sigaction),
                         SCMP_SYS(rt_sigprocmask),
                         SCMP_SYS(rt_sigreturn),
                         SCMP_SYS(clock_gettime),
                         SCMP_SYS(clock_getres),
                         SCMP_SYS(clock_nanosleep),
                         SCMP_SYS(gettimeofday),
                         SCMP_SYS(time),
                         SCMP_SYS(getrandom),
                         SCMP_SYS(uname),
                         SCMP_SYS(getpid),
                         SCMP_SYS(gettid),
                         SCMP_SYS(getpriority),
                         SCMP_SYS(restart_syscall),
                         SCMP_SYS(exit),
                         SCMP_SYS(exit_group)}) {
    filter.allow(call);
  }
  // A datagram socket could write to any named one, and TCP's fast open could connect anew.
  filter.allow(SCMP_SYS(socketpair),
               {argument_is(0, AF_UNIX), argument_is(1, SOCK_STREAM | SOCK_CLOEXEC)});
  filter.allow(SCMP_SYS(sendto), {argument_is(4, 0)});
  filter.allow(SCMP_SYS(sendmsg), {argument_lacks(2, MSG_FASTOPEN)});
  filter.allow(SCMP_SYS(ioctl), {argument_is(1, FIONBIO)});
  for (const int command : {F_GETFL, F_DUPFD_CLOEXEC, F_ADD_SEALS}) {
    filter.allow(SCMP_SYS(fcntl), {argument_is(1, command)});
  }
  filter.allow(SCMP_SYS(tgkill), {argument_is(0, getpid())});
  filter.allow(SCMP_SYS(setpriority), {argument_is(0, PRIO_PROCESS), argument_is(1, 0)});
}

// An engine inherits this filter, and then adds its own.
void allow_starting_engines(daemon::SystemCallFilter& filter) {
  for (const int call :
       {SCMP_SYS(memfd_create), SCMP_SYS(dup3), SCMP_SYS(close_range), SCMP_SYS(setsid),
        SCMP_SYS(getppid), SCMP_SYS(seccomp), SCMP_SYS(landlock_restrict_self),
        SCMP_SYS(arch_prctl), SCMP_SYS(set_tid_address), SCMP_SYS(sigaltstack), SCMP_SYS(wait4),
        SCMP_SYS(pidfd_send_signal)}) {
    filter.allow(call);
  }
  // A filter cannot see the flags of clone3.
  filter.hide(SCMP_SYS(clone3));
  filter.allow(SCMP_SYS(clone), {argument_lacks(0, CLONE_NEWUSER | CLONE_PARENT)});
  filter.allow(SCMP_SYS(execveat),
               {argument_is(0, daemon::Sandbox::image_descriptor), argument_is(4, AT_EMPTY_PATH)});
  filter.allow(SCMP_SYS(prctl), {argument_is(0, PR_SET_PDEATHSIG)});
  filter.allow(SCMP_SYS(prctl), {argument_is(0, PR_SET_NO_NEW_PRIVS)});
  filter.allow(SCMP_SYS(prctl), {argument_is(0, PR_SET_TSC)});
  filter.allow(SCMP_SYS(prlimit64), {argument_is(0, 0)});
  filter.allow(SCMP_SYS(sched_setscheduler), {argument_is(0, 0)});
}

}  // namespace

void confine_site() {
  daemon::SystemCallFilter filter;
  allow_serving(filter);
  allow_starting_engines(filter);
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !daemon::impose_limit(RLIMIT_CORE, 0) ||
      !daemon::impose_folders(daemon::readable_folders({})) ||
      !daemon::impose_filter(filter.program())) {
    daemon::throw_errno("cannot enter the site's sandbox");
  }
}

}  // namespace gloam::web
