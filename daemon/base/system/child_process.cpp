#include "daemon/base/system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

ChildProcess::ChildProcess(const std::vector<std::string>& words, int input, int output,
                           const char* path)
    : errors_(checked(memfd_create("errors", MFD_CLOEXEC), "cannot start a process")) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&actions, "/");
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawn(&id_, path != nullptr ? path : arguments.front(), &actions,
                                &attributes, arguments.data(), &arguments.back());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    errno = error;
    throw_errno("cannot run " + words.front());
  }
}

bool ChildProcess::has_ended() const {
  siginfo_t news{};
  return id_ <= 0 || waitid(P_PID, id_, &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         news.si_pid != 0;
}

// The keeper cannot leave bubblewrap's process group, and its death kills its whole namespace.
ChildProcess::End ChildProcess::stop() {
  const pid_t id = std::exchange(id_, 0);
  if (id <= 0) {
    return {};
  }
  int status = 0;
  kill(-id, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
  std::string said(500, '\0');
  said.resize(std::max<ssize_t>(pread(errors_.get(), said.data(), said.size(), 0), 0));
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          printable(joined(lines_of(trimmed(said)), "; "))};
}

std::chrono::nanoseconds processor_time_of(pid_t id) {
  clockid_t clock = 0;
  timespec used{};
  if (id > 0 && clock_getcpuclockid(id, &clock) == 0) {
    clock_gettime(clock, &used);
  }
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

void kill_process(const Descriptor& handle) {
  syscall(SYS_pidfd_send_signal, handle.get(), SIGKILL, nullptr, 0);
}

Descriptor sealed_program(const char* name, std::string_view program) {
  // Linux 6.3 can be set to require this flag, and earlier kernels refuse it.
  constexpr unsigned executable_flag = 0x10;
  constexpr unsigned flags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
  int memory = memfd_create(name, flags | executable_flag);
  if (memory < 0 && errno == EINVAL) {
    memory = memfd_create(name, flags);
  }
  const std::string action = "cannot hold a program in memory";
  Descriptor file(checked(memory, action));
  write_all(memory, program, action);
  checked(fcntl(memory, F_ADD_SEALS, F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE),
          action);
  return file;
}

std::string read_by(int socket, std::chrono::steady_clock::time_point deadline,
                    const std::string& lateness) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  pollfd wait{socket, POLLIN};
  if (left.count() <= 0 ||
      TEMP_FAILURE_RETRY(poll(&wait, 1, static_cast<int>(left.count()))) <= 0) {
    throw Refusal(lateness);
  }
  std::string bytes(16 * 1024, '\0');
  bytes.resize(std::max<ssize_t>(read(socket, bytes.data(), bytes.size()), 0));
  return bytes;
}

}  // namespace gloam::daemon
