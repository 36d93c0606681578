#include "daemon/guests/keeper/parts/pty_supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <tuple>

#include "daemon/guests/keeper/parts/confinement.hpp"
#include "daemon/guests/keeper_protocol/messages.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::keeper {
namespace {

using daemon::checked;
using namespace std::chrono_literals;

winsize window_of(protocol::Size size) {
  return {static_cast<unsigned short>(size.rows), static_cast<unsigned short>(size.columns)};
}

[[noreturn]] void exec_game(int terminal, char** command) {
  try {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    checked(login_tty(terminal), "cannot take the terminal");
    checked(close_range(STDERR_FILENO + 1, ~0U, 0), "cannot close descriptors");
    restrict_game_syscalls();
    execv(command[0], command);
    daemon::throw_errno(std::string("cannot run ") + command[0]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  _exit(127);
}

}  // namespace

PtySupervisor::PtySupervisor(const Terms& terms)
    : terms_(terms), terminal_(terms.size, terms.charset), pending_size_(terms.size) {
  const std::string action = "cannot make a pseudo-terminal";
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  child_signals_ = daemon::Descriptor(checked(signalfd(-1, &blocked, SFD_NONBLOCK), action));
  sigaddset(&blocked, SIGPIPE);
  sigprocmask(SIG_BLOCK, &blocked, nullptr);

  int master = -1;
  int slave = -1;
  const winsize window = window_of(terms.size);
  checked(openpty(&master, &slave, nullptr, nullptr, &window), action);
  master_ = daemon::Descriptor(master);
  checked(fcntl(master, F_SETFL, O_NONBLOCK), action);
  // Ctrl-S must not freeze the screen. The slave stays open, so the master never sees a hang-up.
  termios modes{};
  checked(tcgetattr(slave, &modes), action);
  modes.c_iflag = (modes.c_iflag & ~IXON) | IUTF8;
  checked(tcsetattr(slave, TCSANOW, &modes), action);

  game_ = checked(fork(), "cannot start the game");
  if (game_ == 0) {
    exec_game(slave, terms.command);
  }
  restrict_keeper_syscalls();
}

int PtySupervisor::run() {
  serve();
  if (is_connected_) {
    for (int reads = 0; reads < 64 && read_from_game(); ++reads) {
    }
    while (is_connected_ && !is_frame_wanted_) {
      read_from_daemon();
    }
    show();
  } else {
    await_saving();
  }
  return status_.value_or(128 + SIGKILL);
}

// A game may write one screen in several pieces, so a frame waits for a millisecond's silence.
void PtySupervisor::serve() {
  constexpr auto longest_wait = 10ms;
  while (is_connected_ && !status_) {
    std::string& input = terminal_.for_game();
    const auto game_events = static_cast<short>(input.empty() ? POLLIN : POLLIN | POLLOUT);
    std::array<pollfd, 3> waits{
        {{STDIN_FILENO, POLLIN}, {master_.get(), game_events}, {child_signals_.get(), POLLIN}}};
    const bool is_due = is_frame_wanted_ && changed_at_;
    const int ready = poll(waits.data(), waits.size(),
                           is_due                                ? 1
                           : pending_size_.is_waiting_for_time() ? 20
                                                                 : -1);
    if (is_due && (ready == 0 || Clock::now() - *changed_at_ > longest_wait)) {
      show();
    }
    if (waits[0].revents != 0) {
      read_from_daemon();
    }
    if (!input.empty()) {
      input.erase(0, std::max<ssize_t>(write(master_.get(), input.data(), input.size()), 0));
    }
    if ((waits[1].revents & POLLIN) != 0) {
      read_from_game();
    }
    if (waits[2].revents != 0) {
      reap();
    }
    if (const auto size = pending_size_.take(Clock::now())) {
      resize(*size);
    }
  }
}

void PtySupervisor::read_from_daemon() {
  std::array<char, 4096> bytes;
  const ssize_t count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, bytes.data(), bytes.size()));
  is_connected_ = is_connected_ && count > 0;
  requests_.append(bytes.data(), std::max<ssize_t>(count, 0));
  while (const auto request = protocol::take_frame(requests_)) {
    handle_request(*request);
  }
}

void PtySupervisor::handle_request(std::string_view request) {
  protocol::Reader in(request);
  const auto kind = static_cast<Request>(in.byte());
  const auto small_number = [&] { return static_cast<std::uint8_t>(in.number(0xff)); };
  if (kind == Request::next) {
    is_frame_wanted_ = true;
  } else if (kind == Request::key) {
    terminal_.press({static_cast<protocol::Key>(in.number32()), small_number()});
    pending_size_.on_key();
  } else if (kind == Request::byte) {
    terminal_.send_byte(small_number());
  } else if (kind == Request::mouse) {
    terminal_.use_mouse({small_number(),
                         small_number() != 0,
                         {static_cast<int>(in.number32()), static_cast<int>(in.number32())}});
  } else {
    const std::int64_t columns = in.number32();
    pending_size_.ask(protocol::drawable_size(columns, in.number32()), Clock::now());
  }
}

void PtySupervisor::resize(protocol::Size size) {
  terminal_.resize(size);
  const winsize window = window_of(size);
  ioctl(master_.get(), TIOCSWINSZ, &window);
  changed_at_ = Clock::now();
}

bool PtySupervisor::read_from_game() {
  std::array<char, 4096> bytes;
  const ssize_t count = read(master_.get(), bytes.data(), bytes.size());
  if (count > 0) {
    terminal_.feed({bytes.data(), static_cast<std::size_t>(count)});
    pending_size_.on_output(terminal_.screen(), Clock::now());
    changed_at_ = changed_at_.value_or(Clock::now());
  }
  return count > 0;
}

void PtySupervisor::show() {
  changed_at_.reset();
  const protocol::Screen& screen = terminal_.screen();
  if (screen == shown_ && terminal_.mouse_tracking() == shown_mouse_) {
    return;
  }
  is_frame_wanted_ = false;
  shown_mouse_ = terminal_.mouse_tracking();
  const Frame frame{shown_mouse_, protocol::encode_difference(shown_, screen)};
  try {
    daemon::write_all(STDIN_FILENO, framed(frame.encode()), "");
  } catch (const std::system_error&) {
    is_connected_ = false;
  }
  shown_ = screen;
}

// Closing the terminal is the hang-up. A game that still runs after half the time may be ignoring
// it, and gets SIGTERM. When this process ends, the kernel kills what is left.
void PtySupervisor::await_saving() {
  const auto await_until = [this](Clock::time_point deadline) {
    while (reap() && Clock::now() < deadline) {
      std::array<pollfd, 2> waits{{{child_signals_.get(), POLLIN}, {master_.get(), POLLIN}}};
      poll(waits.data(), waits.size(), 50);
      read_from_game();
    }
  };
  const Clock::time_point deadline = Clock::now() + terms_.save_time;
  const auto halfway = [&] { return Clock::now() + (deadline - Clock::now()) / 2; };
  // Keys are sent one at a time, or curses would read Esc and the next key as one.
  for (const char key : terms_.save_keys) {
    std::ignore = write(master_.get(), &key, 1);
    await_until(Clock::now() + 50ms);
  }
  if (!terms_.save_keys.empty()) {
    await_until(halfway());
  }
  if (terms_.save_signal == SIGHUP) {
    master_ = daemon::Descriptor();
  } else {
    kill(-game_, terms_.save_signal);
  }
  await_until(halfway());
  master_ = daemon::Descriptor();
  kill(-1, SIGTERM);
  await_until(deadline);
}

bool PtySupervisor::reap() {
  signalfd_siginfo notice{};
  while (read(child_signals_.get(), &notice, sizeof notice) > 0) {
  }
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0) {
    // Angband stops itself at Ctrl-Z, and there is no shell to bring it back.
    if (WIFSTOPPED(status)) {
      kill(-1, SIGCONT);
    } else if (ended == game_) {
      status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
  }
  return ended == 0;
}

}  // namespace gloam::keeper
