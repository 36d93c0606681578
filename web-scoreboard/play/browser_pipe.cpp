#include "web-scoreboard/play/browser_pipe.hpp"

namespace gloam::web {

BrowserPipe::Output BrowserPipe::take_output() {
  const std::lock_guard lock(mutex_);
  bytes_in_socket_ += output_.bytes.size();
  return std::exchange(output_, {});
}

void BrowserPipe::note_sent() {
  const std::lock_guard lock(mutex_);
  bytes_in_socket_ = 0;
  events_.has_drained = true;
  lobby_notifier_.notify();
}

void BrowserPipe::type(std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  if (!takes_input_) {
    return;
  }
  if (input_.size() + bytes.size() > daemon::most_unread_bytes) {
    takes_input_ = false;
    events_.is_flooded = true;
  } else {
    input_ += bytes;
    events_.has_input = true;
  }
  lobby_notifier_.notify();
}

void BrowserPipe::resize(protocol::Size size) {
  const std::lock_guard lock(mutex_);
  events_.size = size;
  lobby_notifier_.notify();
}

void BrowserPipe::drop() {
  const std::lock_guard lock(mutex_);
  takes_output_ = false;
  events_.is_dropped = true;
  lobby_notifier_.notify();
}

BrowserPipe::Events BrowserPipe::take_events() {
  const std::lock_guard lock(mutex_);
  return std::exchange(events_, {});
}

std::string BrowserPipe::read(std::size_t most) {
  const std::lock_guard lock(mutex_);
  std::string bytes = input_.substr(0, most);
  input_.erase(0, bytes.size());
  return bytes;
}

void BrowserPipe::write(std::string_view bytes) {
  // The limit is far above what screens need. Only a writer that ignores the backlog reaches it.
  constexpr std::size_t most_backlog = 2 * 1024 * 1024;
  if (backlog() > most_backlog) {
    close("the screen was not read; any game is saved");
  }
  const std::lock_guard lock(mutex_);
  if (takes_output_ && !bytes.empty()) {
    output_.bytes += bytes;
    socket_notifier_.notify();
  }
}

std::size_t BrowserPipe::backlog() const {
  const std::lock_guard lock(mutex_);
  return output_.bytes.size() + bytes_in_socket_;
}

void BrowserPipe::close(std::string reason) {
  const std::lock_guard lock(mutex_);
  takes_input_ = false;
  if (std::exchange(takes_output_, false)) {
    output_.close_reason = std::move(reason);
    socket_notifier_.notify();
  }
}

}  // namespace gloam::web
