#include "ops/cli/local/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace gloam::ops {

Console::Console(daemon::Loop& loop)
    : loop_(loop), input_flags_(fcntl(STDIN_FILENO, F_GETFL)), watch_(loop, STDIN_FILENO) {
  if (termios modes{}; tcgetattr(STDIN_FILENO, &modes) == 0) {
    cooked_ = modes;
    cfmakeraw(&modes);
    tcsetattr(STDIN_FILENO, TCSADRAIN, &modes);
  }
  fcntl(STDIN_FILENO, F_SETFL, input_flags_ | O_NONBLOCK);
}

Console::~Console() {
  fcntl(STDIN_FILENO, F_SETFL, input_flags_);
  if (cooked_) {
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &*cooked_);
  }
}

daemon::TerminalKind Console::kind() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return {.name = daemon::safe_terminal_name(variable("TERM")),
          .size = protocol::drawable_size(window.ws_col, window.ws_row),
          .has_unicode =
              daemon::wants_unicode(variable("LC_ALL"), variable("LC_CTYPE"), variable("LANG"))};
}

void Console::serve(daemon::LinkUser& user) {
  user_ = &user;
  loop_.on_signals({SIGWINCH}, [this] { user_->on_resize(kind().size); });
}

std::string Console::read(std::size_t most) {
  std::string bytes(most, '\0');
  const ssize_t count = TEMP_FAILURE_RETRY(::read(STDIN_FILENO, bytes.data(), most));
  if (count < 0 && errno == EAGAIN) {
    watch_.when_readable([this] { user_->on_input(); });
  } else if (count <= 0) {
    has_input_ended_ = true;
  }
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

// A terminal's output shares the non-blocking flag of its input.
void Console::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(STDOUT_FILENO, bytes.data(), bytes.size()));
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (pollfd entry{.fd = STDOUT_FILENO, .events = POLLOUT}; errno == EAGAIN) {
      poll(&entry, 1, -1);
    } else {
      return;
    }
  }
}

}  // namespace gloam::ops
