#include "daemon/connections/server/process_channel.hpp"

#include <array>
#include <cerrno>

#include "daemon/base/system/local_socket.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {
namespace {

Descriptor connect_to(Descriptor& far_end) {
  auto ends = socket_pair("cannot start a connection's process");
  far_end = std::move(ends.second);
  return std::move(ends.first);
}

}  // namespace

ProcessChannel::ProcessChannel(Loop& loop, ConnectionStarter& starter, Descriptor client,
                               const ConnectionStart& start, Task on_ready)
    : socket_(connect_to(*far_end_)),
      watch_(loop, socket_.get()),
      on_ready_(std::move(on_ready)),
      client_(std::move(client)),
      start_(start.encode()) {
  starter.start(far_end_);
}

ProcessChannel::ProcessChannel(Loop& loop, Descriptor socket, Task on_ready)
    : socket_(std::move(socket)), watch_(loop, socket_.get()), on_ready_(std::move(on_ready)) {}

ProcessChannel::~ProcessChannel() {
  if (process_) {
    kill_process(process_);
  }
}

bool ProcessChannel::receive() {
  std::array<char, most_piece_of_link> bytes;
  const ssize_t count =
      recv(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | (client_ ? MSG_PEEK : 0));
  if (count <= 0) {
    return count < 0 && errno == EAGAIN;
  }
  if (client_) {
    return hand_over_client();
  }
  received_.append(bytes.data(), count);
  return true;
}

// Neither call can block: the first byte has come, and nothing has been sent yet.
bool ProcessChannel::hand_over_client() {
  LocalMessage greeting = receive_message(socket_.get(), 16);
  process_ = std::move(greeting.descriptor);
  process_id_ = static_cast<pid_t>(protocol::parse_integer(greeting.bytes).value_or(0));
  const Descriptor client = std::move(client_);
  return process_ && send_message(socket_.get(), std::exchange(start_, {}), client.get());
}

std::chrono::nanoseconds ProcessChannel::processor_time() const {
  return processor_time_of(process_id_);
}

// A failure is left to `receive`, since the process's last messages may still be unread.
void ProcessChannel::send() {
  constexpr std::size_t most_unsent = 1024 * 1024;
  if (unsent_.empty()) {
    return;
  }
  const ssize_t count =
      ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  unsent_.erase(0, count >= 0 ? count : errno == EAGAIN ? 0 : unsent_.size());
  if (unsent_.size() > most_unsent) {
    throw protocol::FormatError("it does not read what it is sent");
  }
  if (unsent_.empty()) {
    unsent_.shrink_to_fit();
  } else {
    watch_.when_writable(on_ready_);
  }
}

}  // namespace gloam::daemon
