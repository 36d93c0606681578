#include "daemon/connections/process/channel/server_channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <utility>

namespace gloam::daemon {

void ServerChannel::tell(const ConnectionMessage& message) const {
  const std::string frame = message.framed();
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t count = send(channel_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0) {
      _exit(0);
    }
    rest.remove_prefix(count);
  }
}

ConnectionMessage ServerChannel::ask(const ConnectionMessage& message) {
  tell(message);
  return await_answer(false);
}

ConnectionMessage ServerChannel::ask_for_client(const ConnectionMessage& message) {
  tell(message);
  return await_answer(true);
}

ConnectionMessage ServerChannel::await_answer(bool watches_client) {
  while (!answer_) {
    std::array<pollfd, 2> entries{{{channel_, POLLIN}, {watches_client ? client_ : -1, POLLRDHUP}}};
    poll(entries.data(), entries.size(), -1);
    if (entries[1].revents != 0) {
      _exit(0);
    }
    receive();
  }
  return *std::exchange(answer_, std::nullopt);
}

int ServerChannel::wait(short events, int timeout_ms) {
  pay_for_time();
  std::array<pollfd, 2> entries{{{channel_, POLLIN}, {client_, events}}};
  poll(entries.data(), entries.size(), messages_.empty() ? timeout_ms : 0);
  woken_at_ = std::chrono::steady_clock::now();
  if (entries[0].revents != 0) {
    receive();
  }
  return entries[1].revents;
}

std::optional<ConnectionMessage> ServerChannel::take() {
  if (messages_.empty()) {
    return std::nullopt;
  }
  ConnectionMessage message = std::move(messages_.front());
  messages_.pop_front();
  return message;
}

// The buffer is small, because every page of the stack that is touched stays with the process.
void ServerChannel::receive() {
  std::array<char, 4096> bytes;
  const ssize_t count = recv(channel_, bytes.data(), bytes.size(), 0);
  if (count <= 0) {
    _exit(0);
  }
  received_.append(bytes.data(), count);
  while (auto message = ConnectionMessage::take_from(received_)) {
    if (message->kind == ConnectionMessage::Kind::answer) {
      answer_ = std::move(message);
    } else {
      messages_.push_back(std::move(*message));
    }
  }
}

// The server answers late while the client's address has used up its share of the processor.
void ServerChannel::pay_for_time() {
  constexpr std::chrono::milliseconds slice(time_slice_ms);
  // The processor's clock takes a system call, and cannot have run faster than this one.
  time_awake_ += std::chrono::steady_clock::now() - woken_at_;
  if (time_awake_ < slice / 2) {
    return;
  }
  time_awake_ = {};
  timespec clock{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
  const auto used = std::chrono::seconds(clock.tv_sec) + std::chrono::nanoseconds(clock.tv_nsec);
  for (; paid_time_ + slice <= used; paid_time_ += slice) {
    ask({ConnectionMessage::Kind::spend_time});
  }
}

}  // namespace gloam::daemon
