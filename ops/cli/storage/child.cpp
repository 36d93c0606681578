#include "ops/cli/storage/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::ops {
namespace {

// PostgreSQL would tell systemd of its own starts and stops, as if they were the server's.
std::vector<char*> environment_without_systemd() {
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("NOTIFY_SOCKET=")) {
      variables.push_back(*variable);
    }
  }
  variables.push_back(nullptr);
  return variables;
}

pid_t start(const Child::Command& command) {
  const std::string action = "cannot run " + command.arguments.front();
  daemon::checked(access(command.arguments.front().c_str(), X_OK), action);
  const daemon::Descriptor log(
      daemon::checked(open(command.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                      "cannot write " + command.log.string()));
  std::vector<char*> arguments;
  arguments.reserve(command.arguments.size() + 1);
  for (const std::string& argument : command.arguments) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);
  const std::vector<char*> environment = environment_without_systemd();

  const pid_t parent = getpid();
  const pid_t id = daemon::checked(fork(), action);
  if (id == 0) {
    // Until the exec, the stop signal would reach this program's own handler and be lost.
    signal(command.stop_signal, SIG_DFL);
    const bool is_ready =
        setsid() >= 0 && prctl(PR_SET_PDEATHSIG, command.stop_signal) == 0 && getppid() == parent &&
        chdir("/") == 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(log.get(), STDOUT_FILENO) >= 0 && dup2(log.get(), STDERR_FILENO) >= 0 &&
        close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) == 0 &&
        (!command.inherited_descriptor || fcntl(*command.inherited_descriptor, F_SETFD, 0) == 0);
    if (is_ready) {
      execve(arguments.front(), arguments.data(), environment.data());
    }
    // The message imitates PostgreSQL's own errors, because the log is searched for those.
    dprintf(log.get(), "error: %s: %s\n", action.c_str(), strerrordesc_np(errno));
    _exit(127);
  }
  return id;
}

}  // namespace

Child::Child(const Command& command) : id_(start(command)), stop_signal_(command.stop_signal) {}

Child::~Child() {
  if (is_running()) {
    kill(id_, stop_signal_);
    kill(id_, SIGCONT);
    wait();
  }
}

bool Child::is_running() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = status;
  }
  return !status_;
}

bool Child::wait() {
  if (int status = 0; !status_) {
    TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
    status_ = status;
  }
  return status_ == 0;
}

}  // namespace gloam::ops
