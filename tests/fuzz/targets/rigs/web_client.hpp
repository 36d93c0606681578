#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "daemon/connections/ports/listener.hpp"

namespace gloam::fuzz {

/// A Unix socket with a name of the kernel's choosing. TCP would run out of ports.
struct LocalPort {
  LocalPort();

  daemon::Port port;
  std::string name;
};

/// One connection to a `LocalPort`. It throws if the server is silent where it owes an answer.
class WebClient {
 public:
  explicit WebClient(const std::string& port_name);

  /// Also waits for the answer to begin, if the bytes hold a whole head.
  void request(std::string_view bytes);
  /// Also waits for the answer to begin.
  void open_socket(std::string_view target);
  void send(std::string_view bytes);
  /// Returns whether anything came in that time.
  bool listen(std::chrono::milliseconds most);
  /// Shuts down the sending side, and returns all that the server sent before it closed.
  std::string finish();

  const std::string& received() const { return received_; }

 private:
  void await_bytes();

  daemon::Descriptor socket_;
  std::string received_;
  bool has_ended_ = false;
};

enum class Opcode : std::uint8_t { text = 1, binary = 2, close = 8, ping = 9 };

/// Builds a frame as a client sends it. Its mask is zero, so that a fuzzer sees the payload.
std::string websocket_frame(Opcode opcode, std::string_view payload);

}  // namespace gloam::fuzz
