#include "tests/chaos/run/ssh_terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>

#include <cerrno>

#include "tests/chaos/run/script.hpp"

namespace gloam::chaos {

SshTerminal::SshTerminal(const test::Words& command) : emulator_(terminal_size) {
  using test::operator+;
  const winsize size{terminal_size.rows, terminal_size.columns};
  int master = -1;
  int slave = -1;
  daemon::checked(openpty(&master, &slave, nullptr, nullptr, &size), "openpty");
  master_ = daemon::Descriptor(master);
  const daemon::Descriptor terminal(slave);
  fcntl(master, F_SETFL, O_NONBLOCK);
  process_.emplace(test::Words{"env", "TERM=xterm-256color"} + command, "", slave);
}

void SshTerminal::type(std::string_view bytes) {
  is_closed_ = is_closed_ || write(master_.get(), bytes.data(), bytes.size()) < 0;
}

void SshTerminal::drop() {
  process_.reset();
  is_closed_ = true;
}

bool SshTerminal::await(Milliseconds patience,
                        const std::function<bool(const std::string&)>& holds) {
  const auto deadline = Clock::now() + patience;
  while (!is_closed_ && Clock::now() < deadline) {
    pollfd entry{master_.get(), POLLIN};
    const auto left = std::chrono::ceil<Milliseconds>(deadline - Clock::now());
    if (poll(&entry, 1, std::max(static_cast<int>(left.count()), 0)) <= 0) {
      continue;
    }
    std::array<char, 65536> bytes;
    ssize_t count = 0;
    while ((count = read(master_.get(), bytes.data(), bytes.size())) > 0) {
      emulator_.feed({bytes.data(), static_cast<std::size_t>(count)});
    }
    is_closed_ = count == 0 || errno != EAGAIN;
    screen_ = emulator_.text();
    if (holds(screen_)) {
      return true;
    }
  }
  return false;
}

}  // namespace gloam::chaos
