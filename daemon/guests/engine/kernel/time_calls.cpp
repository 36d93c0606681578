#include <poll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>

#include <ctime>

#include "daemon/guests/engine/kernel/process.hpp"

namespace gloam::guest_engine {

namespace {

using Time = VirtualClock::Time;
/// Empty for a wait without end.
using Patience = std::optional<Time>;

// The bound only prevents overflow.
Time time_of(std::int64_t seconds, std::int64_t microseconds) {
  constexpr std::int64_t most = std::int64_t{1} << 40;
  return std::chrono::seconds(std::clamp<std::int64_t>(seconds, 0, most)) +
         Time(std::clamp<std::int64_t>(microseconds, 0, most));
}

Patience patience_in(const timespec* time) {
  return time == nullptr ? Patience() : time_of(time->tv_sec, time->tv_nsec / 1000);
}

Patience patience_in(const timeval* time) {
  return time == nullptr ? Patience() : time_of(time->tv_sec, time->tv_usec);
}

bool is_readable(System& system, Process& process, int descriptor) {
  return process.descriptors[descriptor].node->kind != Node::Kind::terminal ||
         system.tty.has_input();
}

Answer find_nothing(System& system, bool wants_key, Patience patience) {
  if (!patience || (wants_key && should_wait_for_key(system, patience))) {
    return Answer::Kind::waits_for_key;
  }
  system.clock.sleep(*patience);
  return 0;
}

Answer poll_descriptors(System& system, Process& process, const Call& call, Patience patience) {
  std::int64_t ready = 0;
  bool wants_key = false;
  for (pollfd& entry : std::span(call.pointer<pollfd>(0), static_cast<unsigned>(call.words[1]))) {
    if (!process.descriptors.has(entry.fd)) {
      entry.revents = entry.fd < 0 ? 0 : POLLNVAL;
    } else {
      entry.revents = static_cast<short>(
          entry.events & (is_readable(system, process, entry.fd) ? POLLIN | POLLOUT : POLLOUT));
      wants_key = wants_key || (entry.events & POLLIN) != 0;
    }
    ready += entry.revents != 0 ? 1 : 0;
  }
  return ready > 0 ? ready : find_nothing(system, wants_key, patience);
}

// The sets are changed only once the call has an answer, since it is made again after a wait.
Answer select_descriptors(System& system, Process& process, const Call& call, Patience patience) {
  const int count = std::clamp(call.integer(0), 0, Descriptors::most);
  auto* const reads = call.pointer<fd_set>(1);
  auto* const errors = call.pointer<fd_set>(3);
  const auto is_in = [](int number, const fd_set* set) {
    return set != nullptr && FD_ISSET(number, set);
  };
  std::int64_t ready = 0;
  bool wants_key = false;
  for (int number = 0; number < count; ++number) {
    wants_key = wants_key || is_in(number, reads);
    ready += is_in(number, reads) && is_readable(system, process, number) ? 1 : 0;
    ready += is_in(number, call.pointer<fd_set>(2)) ? 1 : 0;
  }
  const Answer answer = ready > 0 ? ready : find_nothing(system, wants_key, patience);
  for (int number = 0; number < count && answer.kind == Answer::Kind::done; ++number) {
    if (is_in(number, reads) && !is_readable(system, process, number)) {
      FD_CLR(number, reads);
    }
    if (errors != nullptr) {
      FD_CLR(number, errors);
    }
  }
  return answer;
}

}  // namespace

// A short wait is for an animation, or for the rest of an escape sequence.
bool should_wait_for_key(System& system, Patience patience) {
  constexpr int most_idle_looks = 20'000;
  if (!patience || *patience >= std::chrono::milliseconds(100)) {
    return true;
  }
  return (system.tty.idle_looks() += 1 + static_cast<int>(*patience / Time(100))) > most_idle_looks;
}

Answer serve_time_call(System& system, Process& process, const Call& call) {
  constexpr std::int64_t million = 1'000'000;
  VirtualClock& clock = system.clock;
  switch (call.number) {
    case SYS_clock_gettime: {
      const std::int64_t now = clock.look().count();
      call.at<timespec>(1) = {now / million, now % million * 1000};
      return 0;
    }
    case SYS_gettimeofday: {
      const std::int64_t now = clock.look().count();
      call.at<timeval>(0) = {now / million, now % million};
      return 0;
    }
    case SYS_time: {
      const std::int64_t now = clock.look().count() / million;
      return call.words[0] == 0 ? now : call.at<std::int64_t>(0) = now;
    }
    case SYS_clock_getres:
      call.at<timespec>(1) = {0, 1000};
      return 0;
    case SYS_times:
      call.at<tms>(0) = {};
      return clock.look() / std::chrono::milliseconds(10);
    case SYS_getrusage:
      call.at<rusage>(1) = {};
      return 0;
    case SYS_nanosleep:
      return find_nothing(system, false, patience_in(&call.at<timespec>(0)));
    case SYS_clock_nanosleep:
      return find_nothing(system, false,
                          patience_in(&call.at<timespec>(2)).value() -
                              ((call.integer(1) & TIMER_ABSTIME) != 0 ? clock.now() : Time()));
    case SYS_poll:
      return poll_descriptors(
          system, process, call,
          call.integer(2) < 0 ? Patience() : std::chrono::milliseconds(call.integer(2)));
    case SYS_ppoll:
      return poll_descriptors(system, process, call, patience_in(call.pointer<timespec>(2)));
    case SYS_select:
      return select_descriptors(system, process, call, patience_in(call.pointer<timeval>(4)));
    case SYS_pselect6:
      return select_descriptors(system, process, call, patience_in(call.pointer<timespec>(4)));
    // A roguelike uses a timer only as a watchdog, so none ever fires.
    case SYS_alarm:
    case SYS_setitimer:
      return 0;
    default:
      return Answer::Kind::unknown_call;
  }
}

}  // namespace gloam::guest_engine
