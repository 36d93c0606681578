#include "daemon/connections/telnet/telnet_connection.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <utility>

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

// Screens need far less. Only a client that keeps sending and never reads reaches this.
constexpr std::size_t most_outbox_bytes = 8 * 1024 * 1024;

}  // namespace

TelnetConnection::TelnetConnection(Loop& loop, const LinkUserFactory& answer,
                                   AcceptedConnection arrival, Task on_closed)
    : loop_(loop),
      answer_(answer),
      arrival_(std::move(arrival)),
      on_closed_(std::move(on_closed)),
      watch_(loop, arrival_.socket.get()),
      timer_(loop) {
  queue(telnet_.take_output());
  timer_.start(1500ms, [this] { start(); });
  watch_.when_readable([this] { receive(); });
}

void TelnetConnection::receive() {
  std::array<char, 4096> bytes;
  const ssize_t count = recv(arrival_.socket.get(), bytes.data(), bytes.size(), 0);
  const protocol::Size old_size = telnet_.terminal().size;
  if (count > 0) {
    const std::string typed = telnet_.receive({bytes.data(), static_cast<std::size_t>(count)});
    const std::string answers = telnet_.take_output();
    if (!is_closing_) {
      inbox_ += typed;
      queue(answers);
    }
  }
  if (telnet_.is_broken() || outbox_.size() > most_outbox_bytes || (count < 0 && errno != EAGAIN)) {
    drop();
    return;
  }
  // A script may close its sending side and still read, so its remaining keys are played first.
  has_seen_end_ = count == 0;
  if (!has_seen_end_) {
    watch_.when_readable([this] { receive(); });
  }
  if (inbox_.size() > most_unread_bytes) {
    user_.reset();
    close(2, flood_message);
  }
  if (const protocol::Size size = telnet_.terminal().size; user_ && size != old_size) {
    user_->on_resize(size);
  }
  if (has_seen_end_ || telnet_.has_answered()) {
    start();
  }
  if (user_) {
    user_->on_input();
  }
}

void TelnetConnection::start() {
  if (!std::exchange(has_started_, true) && !is_closing_) {
    Caller caller{.peer = arrival_.peer, .terminal = telnet_.terminal()};
    caller.note_automatic_login(telnet_.variable("USER"));
    caller.note_automatic_login(telnet_.variable("DGLAUTH"));
    user_ = answer_(*this, caller);
  }
}

std::string TelnetConnection::read(std::size_t most) {
  std::string bytes = inbox_.substr(0, most);
  inbox_.erase(0, bytes.size());
  return bytes;
}

void TelnetConnection::write(std::string_view bytes) {
  if (!is_closing_) {
    queue(TelnetProtocol::escaped(bytes));
  }
}

void TelnetConnection::close(int /*exit_status*/, std::string_view complaint) {
  write(complaint);
  if (!std::exchange(is_closing_, true)) {
    timer_.start(5s, [this] { drop(); });
    flush_soon();
  }
}

void TelnetConnection::queue(std::string_view bytes) {
  if (!bytes.empty()) {
    outbox_ += bytes;
    flush_soon();
  }
}

void TelnetConnection::flush_soon() {
  if (!std::exchange(is_flush_due_, true)) {
    loop_.post(lifetime_.guard([this] { flush(); }));
  }
}

void TelnetConnection::flush() {
  const ssize_t count = send(arrival_.socket.get(), outbox_.data(), outbox_.size(), MSG_NOSIGNAL);
  if (count < 0 && errno != EAGAIN) {
    drop();
    return;
  }
  outbox_.erase(0, std::max<ssize_t>(count, 0));
  if (!outbox_.empty()) {
    watch_.when_writable([this] { flush(); });
    return;
  }
  is_flush_due_ = false;
  outbox_.shrink_to_fit();
  if (is_closing_) {
    // Closing with input unread would reset the connection, and could lose the last output.
    shutdown(arrival_.socket.get(), SHUT_WR);
    timer_.start(has_seen_end_ ? 0ms : 200ms, [this] { drop(); });
  } else if (user_) {
    user_->on_drained();
  }
}

void TelnetConnection::drop() const { Task{on_closed_}(); }

}  // namespace gloam::daemon
