#include "daemon/guests/keeper/parts/confinement.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <stdexcept>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::keeper {
namespace {

class CallFilter {
 public:
  explicit CallFilter(std::uint32_t usual) : filter_(seccomp_init(usual), seccomp_release) {}

  void add(std::uint32_t action, int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    require(
        seccomp_rule_add_array(filter_.get(), action, call, conditions.size(), conditions.begin()));
  }
  void load() { require(seccomp_load(filter_.get())); }

 private:
  static void require(int status) {
    if (status != 0) {
      throw std::runtime_error("cannot load a seccomp filter");
    }
  }

  std::unique_ptr<void, decltype(&seccomp_release)> filter_;
};

void limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  rlimit bounds{};
  getrlimit(resource, &bounds);
  bounds.rlim_cur = bounds.rlim_max = std::min(most, bounds.rlim_max);
  daemon::checked(setrlimit(resource, &bounds), "cannot limit resources");
}

}  // namespace

void limit_resources(std::int64_t memory_mib, std::int64_t file_mib) {
  constexpr rlim_t mib = 1024 * 1024;
  limit(RLIMIT_AS, memory_mib * mib);
  limit(RLIMIT_FSIZE, file_mib * mib);
  limit(RLIMIT_CPU, 4 * 3600);
  limit(RLIMIT_NPROC, 16);
  limit(RLIMIT_NOFILE, 128);
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_MEMLOCK, 0);
  limit(RLIMIT_MSGQUEUE, 0);
  setpriority(PRIO_PROCESS, 0, 5);
}

void restrict_game_syscalls() {
  CallFilter filter(SCMP_ACT_ALLOW);
  for (const int call : {SCMP_SYS(unshare),
                         SCMP_SYS(setns),
                         SCMP_SYS(mount),
                         SCMP_SYS(ptrace),
                         SCMP_SYS(process_vm_readv),
                         SCMP_SYS(process_vm_writev),
                         SCMP_SYS(keyctl),
                         SCMP_SYS(add_key),
                         SCMP_SYS(request_key),
                         SCMP_SYS(bpf),
                         SCMP_SYS(perf_event_open),
                         SCMP_SYS(userfaultfd),
                         SCMP_SYS(io_uring_setup),
                         SCMP_SYS(syslog),
                         SCMP_SYS(socket),
                         SCMP_SYS(memfd_create),
                         SCMP_SYS(shmget),
                         SCMP_SYS(msgget),
                         SCMP_SYS(semget),
                         SCMP_SYS(inotify_init),
                         SCMP_SYS(inotify_init1)}) {
    filter.add(SCMP_ACT_ERRNO(EPERM), call);
  }
  // These could give a shared file more of the disk than the limit on its size. XFS's ioctls for
  // that have the letter X, and other filesystems take them too.
  constexpr int setxattrat = 463;
  for (const int call : {SCMP_SYS(fallocate), SCMP_SYS(setxattr), SCMP_SYS(lsetxattr),
                         SCMP_SYS(fsetxattr), setxattrat}) {
    filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), call);
  }
  filter.add(SCMP_ACT_ERRNO(ENOTTY), SCMP_SYS(ioctl), {{1, SCMP_CMP_MASKED_EQ, 0xff00, 'X' << 8}});
  // No filter can read the flags of clone3, and the C library does without it.
  filter.add(SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3));
  filter.add(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone),
             {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
  filter.load();
}

void restrict_keeper_syscalls() {
  CallFilter filter(SCMP_ACT_ERRNO(EPERM));
  for (const int call : {SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(close), SCMP_SYS(poll),
                         SCMP_SYS(ppoll), SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap),
                         SCMP_SYS(mremap), SCMP_SYS(kill), SCMP_SYS(wait4), SCMP_SYS(clock_gettime),
                         SCMP_SYS(restart_syscall), SCMP_SYS(exit_group)}) {
    filter.add(SCMP_ACT_ALLOW, call);
  }
  filter.add(SCMP_ACT_ALLOW, SCMP_SYS(ioctl), {{1, SCMP_CMP_EQ, TIOCSWINSZ}});
  filter.load();
}

}  // namespace gloam::keeper
