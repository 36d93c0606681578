#include <asm/prctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <algorithm>

#include "daemon/guests/engine/kernel/process.hpp"
#include "daemon/guests/entries/entry.hpp"

namespace gloam::guest_engine {

namespace {

std::int64_t map_memory(Process& process, const Call& call) {
  const int flags = call.integer(3);
  AddressSpace::Contents contents;
  if ((flags & MAP_ANONYMOUS) == 0) {
    const Node& node = *process.descriptors[call.integer(4)].node;
    require(call.words[5] % page_bytes == 0, EINVAL);
    require((flags & MAP_SHARED) == 0 || (call.integer(2) & PROT_WRITE) == 0, ENODEV);
    contents = {node.bytes().substr(std::min(call.words[5], node.bytes().size())), node.is_pinned};
  }
  return static_cast<std::int64_t>(process.memory->map((flags & MAP_FIXED) != 0 ? call.words[0] : 0,
                                                       call.words[1], call.integer(2), contents));
}

std::int64_t wait_for_child(Process& process, const Call& call) {
  auto& ended = process.ended_children;
  const auto child = call.integer(0) > 0 ? ended.find(call.integer(0)) : ended.begin();
  require(child != ended.end(), ECHILD);
  const auto [id, status] = *child;
  ended.erase(child);
  if (int* const place = call.pointer<int>(1)) {
    *place = status;
  }
  return id;
}

std::int64_t tell_limit(int resource, rlimit* limit) {
  const rlim_t most = resource == RLIMIT_STACK    ? AddressSpace::stack_bytes
                      : resource == RLIMIT_NOFILE ? Descriptors::most
                                                  : RLIM_INFINITY;
  if (limit != nullptr) {
    *limit = {most, most};
  }
  return 0;
}

Answer serve_memory_call(Process& process, const Call& call) {
  switch (call.number) {
    case SYS_brk:
      return static_cast<std::int64_t>(process.memory->move_heap_end(call.words[0]));
    case SYS_mmap:
      return map_memory(process, call);
    case SYS_munmap:
      if (!process.borrows_memory) {
        process.memory->unmap(call.words[0], call.words[1]);
      }
      return 0;
    case SYS_mprotect:
      if (!process.borrows_memory) {
        process.memory->protect(call.words[0], call.words[1], call.integer(2));
      }
      return 0;
    // The C library copes without these.
    case SYS_mremap:
    case SYS_madvise:
      return -ENOMEM;
    default:
      return Answer::Kind::unknown_call;
  }
}

Answer serve_identity_call(const System& system, const Process& process, const Call& call) {
  switch (call.number) {
    case SYS_getpid:
    case SYS_gettid:
    case SYS_set_tid_address:
    case SYS_getpgrp:
    case SYS_getpgid:
    case SYS_getsid:
      return process.id;
    case SYS_getppid:
      return process.parent_id;
    case SYS_getuid:
    case SYS_geteuid:
      return system.user;
    case SYS_getgid:
    case SYS_getegid:
      return daemon::guest_group;
    case SYS_getresuid:
    case SYS_getresgid:
      call.at<int>(0) = call.at<int>(1) = call.at<int>(2) =
          call.number == SYS_getresuid ? static_cast<int>(system.user) : daemon::guest_group;
      return 0;
    case SYS_uname:
      call.at<utsname>(0) = {"Linux", "gloam", "6.1.0", "1", "x86_64"};
      return 0;
    case SYS_sysinfo:
      call.at<struct sysinfo>(0) = {
          .totalram = 1 << 30, .freeram = 1 << 29, .procs = 1, .mem_unit = 1};
      return 0;
    case SYS_sched_getaffinity:
      call.at<std::uint64_t>(2) = 1;
      return sizeof(std::uint64_t);
    case SYS_getrlimit:
      return tell_limit(call.integer(0), call.pointer<rlimit>(1));
    case SYS_prlimit64:
      return tell_limit(call.integer(1), call.pointer<rlimit>(3));
    default:
      return Answer::Kind::unknown_call;
  }
}

}  // namespace

Answer serve_process_call(System& system, Process& process, const Call& call) {
  switch (call.number) {
    case SYS_rt_sigaction:
      process.signals.rt_sigaction(call);
      return 0;
    case SYS_rt_sigprocmask:
      process.signals.rt_sigprocmask(call);
      return 0;
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
      require(call.integer(0) == process.id || call.integer(0) == 0, ESRCH);
      process.signals.raise(call.integer(call.number == SYS_tgkill ? 2 : 1));
      return 0;
    case SYS_wait4:
      return wait_for_child(process, call);
    case SYS_arch_prctl:
      require(call.integer(0) == ARCH_SET_FS && call.words[1] >> 47 == 0, EINVAL);
      process.registers.thread_pointer = call.words[1];
      return 0;
    case SYS_getrandom:
      system.entropy.fill(call.buffer(0));
      // The C library's allocator asks for eight bytes in this way, in every program.
      system.has_drawn_entropy =
          system.has_drawn_entropy || call.words[1] != 8 || call.integer(2) != GRND_NONBLOCK;
      return call.wide(1);
    // These have no effect that a lone process with no privilege could see.
    case SYS_futex:
    case SYS_set_robust_list:
    case SYS_sigaltstack:
    case SYS_sched_yield:
    case SYS_setrlimit:
    case SYS_getgroups:
    case SYS_setpgid:
    case SYS_setuid:
    case SYS_setgid:
    case SYS_setreuid:
    case SYS_setregid:
    case SYS_setresuid:
    case SYS_setresgid:
    case SYS_setfsuid:
    case SYS_setfsgid:
      return 0;
    // Libraries try these, and do without them.
    case SYS_socket:
    case SYS_rseq:
    case SYS_clone3:
    case SYS_statx:
    case SYS_statfs:
    case SYS_prctl:
      return -ENOSYS;
    default: {
      const Answer answer = serve_memory_call(process, call);
      return answer.kind == Answer::Kind::unknown_call ? serve_identity_call(system, process, call)
                                                       : answer;
    }
  }
}

}  // namespace gloam::guest_engine
