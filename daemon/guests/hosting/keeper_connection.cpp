#include "daemon/guests/hosting/keeper_connection.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/guests/keeper_protocol/messages.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

std::string keeper_request(keeper::Request kind,
                           std::initializer_list<std::uint64_t> numbers = {}) {
  protocol::Writer request;
  request.byte(static_cast<std::uint8_t>(kind));
  for (const std::uint64_t number : numbers) {
    request.number(number);
  }
  return keeper::framed(request.bytes());
}

}  // namespace

KeeperConnection::KeeperConnection(Loop& loop, const std::vector<std::string>& words, int lock,
                                   Callbacks callbacks)
    : callbacks_(std::move(callbacks)), pace_(loop), deadline_(loop) {
  auto [near_end, far_end] = socket_pair("cannot start a guest game");
  socket_ = std::move(near_end);
  process_.emplace(words, far_end.get(), lock);
  watch_.emplace(loop, socket_.get());
  watch_->when_readable([this] { receive(); });
  ask_for_frame();
}

void KeeperConnection::press(const Input& input) {
  if (const auto* const press = std::get_if<KeyPress>(&input)) {
    send(keeper_request(keeper::Request::key, {protocol::code(press->key), press->modifiers}));
  } else if (const auto* const byte = std::get_if<RawByte>(&input)) {
    send(keeper_request(keeper::Request::byte, {byte->value}));
  } else {
    const auto& [code, is_release, place] = std::get<MouseReport>(input);
    send(keeper_request(keeper::Request::mouse,
                        {code, is_release ? 1U : 0U, static_cast<std::uint64_t>(place.column),
                         static_cast<std::uint64_t>(place.row)}));
  }
}

void KeeperConnection::resize(protocol::Size size) {
  send(keeper_request(keeper::Request::resize, {static_cast<std::uint64_t>(size.columns),
                                                static_cast<std::uint64_t>(size.rows)}));
}

void KeeperConnection::hang_up(std::chrono::seconds patience) {
  if (watch_ && !std::exchange(is_hung_up_, true)) {
    shutdown(socket_.get(), SHUT_WR);
    deadline_.start(patience, [this] { end(); });
  }
}

void KeeperConnection::send(std::string_view request) {
  constexpr std::size_t most_unsent = 64 * 1024;
  if (watch_ && !is_hung_up_ && unsent_.size() < most_unsent) {
    unsent_ += request;
    flush();
  }
}

void KeeperConnection::flush() {
  const ssize_t count =
      ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count < 0 && errno != EAGAIN) {
    unsent_.clear();  // `receive` notices the closed socket.
  }
  unsent_.erase(0, std::max<ssize_t>(count, 0));
  if (!unsent_.empty()) {
    watch_->when_writable([this] { flush(); });
  }
}

void KeeperConnection::ask_for_frame() {
  is_frame_due_ = true;
  send(keeper_request(keeper::Request::next));
}

void KeeperConnection::receive() {
  std::array<char, 65536> bytes;
  const ssize_t count = recv(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (count == 0 || (count < 0 && errno != EAGAIN) || (count > 0 && !is_frame_due_)) {
    end();
    return;
  }
  watch_->when_readable([this] { receive(); });
  received_.append(bytes.data(), std::max<ssize_t>(count, 0));
  try {
    if (const auto payload = protocol::take_frame(received_)) {
      const keeper::Frame frame = keeper::Frame::decode(*payload);
      mouse_tracking_ = frame.mouse;
      is_frame_due_ = false;
      pace_.start(std::chrono::milliseconds(std::max<std::size_t>(10, payload->size() / 1000)),
                  [this] { ask_for_frame(); });
      callbacks_.on_frame(frame.difference);
    }
  } catch (const protocol::FormatError&) {
    end();
  }
}

void KeeperConnection::end() {
  watch_.reset();
  pace_.cancel();
  deadline_.cancel();
  callbacks_.on_end(process_->stop());
}

}  // namespace gloam::daemon
