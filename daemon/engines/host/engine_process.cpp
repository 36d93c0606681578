#include "daemon/engines/host/engine_process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <fstream>
#include <tuple>

#include "daemon/base/system/child_process.hpp"
#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/niceness.hpp"

namespace gloam::daemon {
namespace {

struct Launch {
  const Sandbox& sandbox;
  FileAccess access;
  const EngineLimits& limits;
  /// These become the engine's descriptors 0, 1 and 2.
  std::array<int, 3> descriptors;
  pid_t parent = getpid();
  /// An engine is never more urgent than the thread that starts it.
  int niceness = std::max(getpriority(PRIO_PROCESS, 0),
                          getpriority(PRIO_PROCESS, parent) + sandbox.limits().niceness);
  int handle = -1;
  const char* failed_step = nullptr;
  int error = 0;
};

// The parent's terminal must neither send signals here nor be readable. A new session would do
// that, but Linux may give each session a scheduling group, and thousands of those are costly.
bool leave_terminal() {
  const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK);
  if (terminal < 0 && errno == ENXIO) {
    return setpgid(0, 0) == 0;  // There is no terminal to leave.
  }
  return terminal >= 0 && ioctl(terminal, TIOCNOTTY) == 0 ? setpgid(0, 0) == 0 : setsid() >= 0;
}

const char* become_engine(const Launch& launch) {
  // Until this call, the child shares its parent's table of descriptors.
  if (close_range(launch.sandbox.highest_descriptor() + 1, ~0U, CLOSE_RANGE_UNSHARE) != 0) {
    return "close_range";
  }
  // No engine outlives its host.
  if (!leave_terminal() || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != launch.parent) {
    return "setpgid";
  }
  // Batch scheduling lets the host hand out a whole commit's keys before an engine takes its core.
  // A failure only costs speed, so it is ignored.
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
  setpriority(PRIO_PROCESS, 0, launch.niceness);
  for (int target = 0; target < 3; ++target) {
    const int flags = target == Sandbox::image_descriptor ? O_CLOEXEC : 0;
    if (dup3(launch.descriptors[target], target, flags) < 0) {
      return "descriptors";
    }
  }
  if (const char* const step = launch.sandbox.confine_self(launch.access, launch.limits)) {
    return step;
  }
  const std::array<const char*, 3> arguments{"gloam-engine", protocol::hosted_flag, nullptr};
  const std::array<const char*, 1> environment{nullptr};
  syscall(SYS_execveat, Sandbox::image_descriptor, "", arguments.data(), environment.data(),
          AT_EMPTY_PATH);
  return "exec";
}

// Like posix_spawn, this shares memory until the exec, so the cost does not grow with the daemon.
// Signals stay blocked in the engine, so the parent's handlers never run in that shared memory.
pid_t spawn(Launch& launch) {
  const auto child = [](void* argument) -> int {
    auto& shared = *static_cast<Launch*>(argument);
    shared.failed_step = become_engine(shared);
    shared.error = errno;
    return 127;
  };
  sigset_t all_signals;
  sigset_t before;
  sigfillset(&all_signals);
  pthread_sigmask(SIG_SETMASK, &all_signals, &before);
  std::vector<char> stack(32 * 1024);
  const pid_t id =
      clone(child, stack.data() + stack.size(),
            CLONE_VM | CLONE_VFORK | CLONE_FILES | CLONE_PIDFD | SIGCHLD, &launch, &launch.handle);
  if (id < 0) {
    launch.failed_step = "clone";
    launch.error = errno;
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return id;
}

}  // namespace

EngineProcess::EngineProcess(const Sandbox& sandbox, const EngineImage& image, FileAccess access)
    : limits_(image.holds_guest() ? sandbox.limits().for_guest(image.program().size())
                                  : sandbox.limits()),
      reaper_(sandbox.reaper()) {
  const std::string action = "cannot start an engine";
  Descriptor channel;
  std::tie(socket_, channel) = socket_pair(action);
  const Descriptor scratch(checked(memfd_create("scratch", MFD_CLOEXEC), action));

  static_assert(protocol::channel_descriptor == 0 && protocol::scratch_descriptor == 1);
  const SpawnDescriptors::Load load(sandbox.spawn_descriptors(),
                                    {channel.get(), scratch.get(), image.descriptor()});
  Launch launch{sandbox, access, limits_, load.descriptors()};
  id_ = spawn(launch);
  handle_ = Descriptor(launch.handle);
  if (launch.failed_step != nullptr) {
    stop();
    errno = launch.error;
    throw_errno(action + " in its sandbox (" + launch.failed_step + ")");
  }
}

EngineProcess::~EngineProcess() {
  if (has_low_priority_ && id_ > 0) {
    kill_process(handle_);
    reaper_->add(id_);
  } else {
    stop();
  }
}

std::chrono::milliseconds EngineProcess::ask(const Question& question) {
  unsent_ = protocol::encode(question.request);
  is_answer_due_ = true;
  return question.patience.value_or(limits_.answer_time +
                                    question.event_count * limits_.time_per_event);
}

bool EngineProcess::send_more() {
  const ssize_t count = send(socket(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count < 0 && errno != EAGAIN) {
    throw_exit_cause();
  }
  unsent_.erase(0, std::max<ssize_t>(count, 0));
  return unsent_.empty();
}

std::optional<protocol::Reply> EngineProcess::receive() {
  std::array<char, 65536> bytes;
  const ssize_t count = recv(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (count < 0 && errno == EAGAIN) {
    return std::nullopt;
  }
  if (count <= 0) {
    throw_exit_cause();
  }
  received_.append(bytes.data(), count);
  try {
    const auto payload = protocol::take_frame(received_);
    if (!is_answer_due_ || (payload && !(received_.empty() && unsent_.empty()))) {
      throw protocol::FormatError("it spoke without being asked");
    }
    if (!payload) {
      return std::nullopt;
    }
    is_answer_due_ = false;
    protocol::Reply reply = protocol::decode_reply(*payload);
    if (!reply.error.empty()) {
      throw EngineError("the engine gave up: " + reply.error);
    }
    return reply;
  } catch (const protocol::FormatError& error) {
    throw EngineError(std::string("the engine broke the protocol: ") + error.what());
  }
}

std::chrono::nanoseconds EngineProcess::processor_time() const { return processor_time_of(id_); }

void EngineProcess::lower_priority() {
  if (id_ > 0 && !std::exchange(has_low_priority_, true)) {
    setpriority(PRIO_PROCESS, id_, getpriority(PRIO_PROCESS, getpid()) + lowest_niceness);
  }
}

bool EngineProcess::is_asleep() const {
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(id_) + "/stat"), line);
  const std::size_t name_end = line.rfind(')');
  return name_end != std::string::npos && line.substr(name_end).starts_with(") S");
}

// An engine blocks every signal, so from outside only SIGKILL can end it. The limit on its
// processor time sends that too.
EngineProcess::Death EngineProcess::stop() {
  if (id_ <= 0) {
    return {"has died"};  // The cause was reported by an earlier call.
  }
  const bool is_spent = processor_time() >= limits_.processor_time - std::chrono::seconds(1);
  const pid_t id = std::exchange(id_, 0);
  int status = 0;
  kill_process(handle_);
  TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
  if (!WIFSIGNALED(status)) {
    return {"exited with status " + std::to_string(WEXITSTATUS(status))};
  }
  return {std::string("died: ") + strsignal(WTERMSIG(status)),
          WTERMSIG(status) == SIGKILL && !is_spent};
}

void EngineProcess::throw_exit_cause() {
  const Death death = stop();
  if (death.is_from_outside) {
    throw EngineInterrupted("the engine " + death.words);
  }
  throw EngineError("the engine " + death.words);
}

}  // namespace gloam::daemon
