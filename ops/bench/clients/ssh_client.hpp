#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "daemon/accounts/public_keys.hpp"
#include "game/protocol/terminal/screen.hpp"

struct ssh_session_struct;
struct ssh_channel_struct;

namespace gloam::ops {

/// A blocking SSH connection on loopback. Its members throw if the server refuses or disconnects.
class SshClient {
 public:
  /// The connection owns a channel until `close` frees it.
  using Channel = ssh_channel_struct*;

  /// `from` is an address in 127.0.0.0/8. The server counts each as a separate client.
  explicit SshClient(int port, const std::string& from = "127.0.0.1");

  /// The name "play" is a visitor's, and needs no key.
  SshClient& log_in(const std::string& name, const daemon::SshKey& key);
  bool try_password(const std::string& name, const std::string& password);
  /// Does not wait for the answer.
  void send_password(const std::string& name, const std::string& password);

  /// If a size is given, the command gets a UTF-8 terminal.
  Channel run(const std::string& command, std::optional<protocol::Size> size = {},
              const char* term = "xterm-256color");
  /// Use it only for polling.
  int descriptor() const;

  static void send(Channel channel, std::string_view bytes);
  static void end_input(Channel channel);
  static void resize(Channel channel, protocol::Size size);
  /// Returns bytes as soon as there are any, and none if none come in time.
  static std::string read(Channel channel, std::chrono::milliseconds patience);
  /// Reads until these bytes have come. Throws after a minute, or ten seconds of silence.
  static void await_text(Channel channel, const std::string& text);
  static void close(Channel channel);

 private:
  void require(bool has_worked) const;

  std::unique_ptr<ssh_session_struct, void (*)(ssh_session_struct*)> session_;
};

}  // namespace gloam::ops
