#include "daemon/engines/host/sandbox.hpp"

#include <fcntl.h>
#include <linux/futex.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace gloam::daemon {
namespace {

scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
  return {.arg = index, .op = SCMP_CMP_EQ, .datum_a = value};
}

// Other calls fail with EPERM and do not kill, so that a later C library may try them at start. An
// allowed call can block only on the host, so any other delay costs the engine processor time.
std::vector<sock_filter> build_filter(FileAccess access) {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(
      seccomp_init(SCMP_ACT_ERRNO(EPERM)), seccomp_release);
  const auto allow = [&](int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    if (seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, call, conditions.size(),
                               conditions.begin()) != 0) {
      throw std::runtime_error("cannot build the seccomp filter");
    }
  };
  for (const int call :
       {SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(pread64), SCMP_SYS(lseek), SCMP_SYS(close),
        SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
        SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask), SCMP_SYS(getrandom), SCMP_SYS(arch_prctl),
        SCMP_SYS(set_tid_address), SCMP_SYS(restart_syscall), SCMP_SYS(exit),
        SCMP_SYS(exit_group)}) {
    allow(call);
  }
  allow(SCMP_SYS(futex), {argument_is(1, FUTEX_WAKE_PRIVATE)});
  allow(SCMP_SYS(execveat),
        {argument_is(0, Sandbox::image_descriptor), argument_is(4, AT_EMPTY_PATH)});
  // An engine may restrict itself further. Flags are refused, or it could answer its own calls.
  allow(SCMP_SYS(prctl), {argument_is(0, PR_SET_NO_NEW_PRIVS)});
  allow(SCMP_SYS(seccomp), {argument_is(0, SECCOMP_SET_MODE_FILTER), argument_is(1, 0)});
  allow(SCMP_SYS(seccomp), {argument_is(0, SECCOMP_SET_MODE_STRICT)});
  allow(SCMP_SYS(seccomp), {argument_is(0, SECCOMP_GET_ACTION_AVAIL)});
  if (access == FileAccess::terminal_descriptions) {
    constexpr scmp_datum_t harmless_flags = O_CLOEXEC | O_NONBLOCK | O_NOCTTY | O_DIRECTORY;
    allow(SCMP_SYS(openat), {{.arg = 2, .op = SCMP_CMP_MASKED_EQ, .datum_a = ~harmless_flags}});
    // ncurses compares the real ids with the effective ones, and looks before it opens.
    for (const int call :
         {SCMP_SYS(newfstatat), SCMP_SYS(fstat), SCMP_SYS(access), SCMP_SYS(faccessat),
          SCMP_SYS(getuid), SCMP_SYS(geteuid), SCMP_SYS(getgid), SCMP_SYS(getegid)}) {
      allow(call);
    }
  }

  const std::string action = "cannot build the seccomp filter";
  const Descriptor memory(checked(memfd_create("filter", MFD_CLOEXEC), action));
  checked(seccomp_export_bpf(filter.get(), memory.get()), action);
  checked(lseek(memory.get(), 0, SEEK_SET), action);
  const std::string bytes = read_all(memory.get(), BPF_MAXINSNS * sizeof(sock_filter), action);
  std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
  std::memcpy(program.data(), bytes.data(), bytes.size());
  return program;
}

/// Returns Landlock rules for the folders, or no descriptor if the kernel lacks Landlock.
Descriptor readable_folders(std::initializer_list<const char*> folders) {
  // These are all the rights of Landlock's first version. The filter blocks the later ones.
  const landlock_ruleset_attr all_rights{(LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
  Descriptor rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &all_rights, sizeof all_rights, 0)));
  for (const char* const path : folders) {
    const Descriptor folder(open(path, O_PATH | O_DIRECTORY | O_CLOEXEC));
    if (rules && folder) {
      const landlock_path_beneath_attr rule{
          .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
          .parent_fd = folder.get()};
      checked(syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
              "cannot build the Landlock rules");
    }
  }
  return rules;
}

bool limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  rlimit bounds{};
  getrlimit(resource, &bounds);
  bounds.rlim_cur = bounds.rlim_max = std::min(most, bounds.rlim_max);
  return setrlimit(resource, &bounds) == 0;
}

}  // namespace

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

const char* Sandbox::confine_self(FileAccess access) const {
  constexpr rlim_t mib = 1024 * 1024;
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
    return "no_new_privs";
  }
  const Descriptor& folders = access == FileAccess::none ? no_folders_ : terminal_folders_;
  if (folders && syscall(SYS_landlock_restrict_self, folders.get(), 0) != 0) {
    return "Landlock";
  }
  if (close_range(image_descriptor + 1, ~0U, 0) != 0) {
    return "close_range";
  }
  if (!limit(RLIMIT_AS, limits_.memory_mib * mib) || !limit(RLIMIT_FSIZE, 4 * mib) ||
      !limit(RLIMIT_CPU, EngineLimits::processor_time.count()) || !limit(RLIMIT_NOFILE, 8) ||
      !limit(RLIMIT_CORE, 0) || !limit(RLIMIT_MEMLOCK, 0)) {
    return "resource limits";
  }
  const auto& filter = access == FileAccess::none ? closed_filter_ : reading_filter_;
  const sock_fprog program{.len = static_cast<unsigned short>(filter.size()),
                           .filter = const_cast<sock_filter*>(filter.data())};
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0 ? nullptr : "seccomp";
}

}  // namespace gloam::daemon
