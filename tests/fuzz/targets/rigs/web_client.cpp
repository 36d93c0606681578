#include "tests/fuzz/targets/rigs/web_client.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {

LocalPort::LocalPort() {
  const std::string action = "cannot listen";
  port.socket = daemon::Descriptor(
      daemon::checked(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), action));
  sockaddr_un address{.sun_family = AF_UNIX};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  daemon::checked(bind(port.socket.get(), generic, sizeof address.sun_family), action);
  daemon::checked(listen(port.socket.get(), SOMAXCONN), action);
  daemon::checked(getsockname(port.socket.get(), generic, &size), action);
  name.assign(reinterpret_cast<const char*>(&address), size);
}

WebClient::WebClient(const std::string& port_name)
    : socket_(daemon::checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot connect")) {
  sockaddr_un address{};
  std::memcpy(&address, port_name.data(), port_name.size());
  daemon::checked(connect(socket_.get(), reinterpret_cast<sockaddr*>(&address),
                          static_cast<socklen_t>(port_name.size())),
                  "cannot connect");
}

void WebClient::request(std::string_view bytes) {
  send(bytes);
  if (bytes.find("\r\n\r\n") != std::string_view::npos) {
    await_bytes();
  }
}

void WebClient::open_socket(std::string_view target) {
  request("GET " + std::string(target) +
          " HTTP/1.1\r\nHost: h\r\nOrigin: http://h\r\nConnection: Upgrade\r\n"
          "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
          "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
}

// Failure is ignored: the server may have disconnected, and an input always fits the buffer.
void WebClient::send(std::string_view bytes) {
  ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

bool WebClient::listen(std::chrono::milliseconds most) {
  pollfd wait{socket_.get(), POLLIN};
  if (TEMP_FAILURE_RETRY(poll(&wait, 1, static_cast<int>(most.count()))) <= 0) {
    return false;
  }
  std::array<char, 16384> bytes;
  const ssize_t count = recv(socket_.get(), bytes.data(), bytes.size(), 0);
  has_ended_ = count <= 0;
  received_.append(bytes.data(), has_ended_ ? 0 : count);
  return true;
}

std::string WebClient::finish() {
  shutdown(socket_.get(), SHUT_WR);
  while (!has_ended_) {
    await_bytes();
  }
  return received_;
}

void WebClient::await_bytes() { require(listen(std::chrono::minutes(2)), "the server answers"); }

std::string websocket_frame(Opcode opcode, std::string_view payload) {
  constexpr std::size_t longest_short = 125;
  constexpr std::size_t high_bit = 0x80;
  const auto byte = [](std::size_t value) { return static_cast<char>(value); };
  payload = payload.substr(0, 0xffff);
  std::string frame{byte(high_bit | static_cast<std::size_t>(opcode))};
  if (payload.size() <= longest_short) {
    frame += byte(high_bit | payload.size());
  } else {
    frame +=
        {byte(high_bit | (longest_short + 1)), byte(payload.size() >> 8), byte(payload.size())};
  }
  return frame.append(4, '\0').append(payload);
}

}  // namespace gloam::fuzz
