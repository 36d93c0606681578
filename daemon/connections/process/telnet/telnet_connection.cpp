#include "daemon/connections/process/telnet/telnet_connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

// The server sends far less ahead. Only a client that keeps asking and never reads reaches this.
constexpr std::size_t most_outbox_bytes = 1024 * 1024;

}  // namespace

void TelnetConnection::serve() {
  outbox_ = telnet_.take_output();
  enter(Phase::negotiating, 1500ms);
  while (flush()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
    if (phase_ == Phase::negotiating && (left <= 0ms || has_seen_end_ || telnet_.has_answered() ||
                                         inbox_.size() > most_unread_bytes)) {
      open_link();
    }
    if (phase_ == Phase::open) {
      link_.pass_input(std::exchange(inbox_, {}), has_seen_end_);
    } else if (left <= 0ms) {
      return;
    }
    const int events = server_.wait(
        static_cast<short>((has_seen_end_ ? 0 : POLLIN) | (outbox_.empty() ? 0 : POLLOUT)),
        phase_ == Phase::open ? -1 : static_cast<int>(left.count()));
    if ((events & ~POLLOUT) != 0 && (has_seen_end_ || !receive())) {
      return;
    }
    hear_server();
  }
}

void TelnetConnection::enter(Phase phase, std::chrono::milliseconds patience) {
  phase_ = phase;
  deadline_ = Clock::now() + patience;
}

void TelnetConnection::open_link() {
  LinkRequest request{.terminal = telnet_.terminal()};
  request.note_automatic_login(telnet_.variable("USER"));
  request.note_automatic_login(telnet_.variable("DGLAUTH"));
  link_.open(request);
  enter(Phase::open);
}

void TelnetConnection::hear_server() {
  while (const auto message = server_.take()) {
    outbox_ += TelnetProtocol::escaped(message->texts.at(0));
    if (message->kind == ConnectionMessage::Kind::close) {
      enter(Phase::closing, 5s);
    } else {
      link_.note_output(*message);
    }
  }
}

bool TelnetConnection::receive() {
  std::array<char, 4096> bytes;
  const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
  if (count < 0) {
    return errno == EAGAIN;
  }
  // A script may close its sending side and still read, so its remaining keys are played first.
  has_seen_end_ = count == 0;
  const protocol::Size old_size = telnet_.terminal().size;
  const std::string typed = telnet_.receive({bytes.data(), static_cast<std::size_t>(count)});
  const std::string answers = telnet_.take_output();
  if (phase_ == Phase::negotiating || phase_ == Phase::open) {
    inbox_ += typed;
    outbox_ += answers;
  }
  if (const protocol::Size size = telnet_.terminal().size;
      phase_ == Phase::open && size != old_size) {
    link_.resize(size);
  }
  return !telnet_.is_broken() && outbox_.size() <= most_outbox_bytes;
}

bool TelnetConnection::flush() {
  if (!outbox_.empty()) {
    const ssize_t count = send(socket_, outbox_.data(), outbox_.size(), MSG_NOSIGNAL);
    if (count < 0) {
      return errno == EAGAIN;
    }
    outbox_.erase(0, count);
  }
  if (outbox_.empty() && phase_ == Phase::closing) {
    // Closing with input unread would reset the connection, and could lose the last output.
    shutdown(socket_, SHUT_WR);
    enter(Phase::lingering, has_seen_end_ ? 0ms : 200ms);
  } else if (outbox_.empty() && phase_ == Phase::open) {
    link_.note_all_sent();
  }
  return true;
}

}  // namespace gloam::daemon
