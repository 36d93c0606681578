#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "game/protocol/terminal/key.hpp"
#include "ops/bench/clients/ssh_client.hpp"

namespace gloam::ops {

daemon::SshKey new_client_key();
/// Uses unambiguous sequences, so that Esc needs no pause after it.
std::string bytes_for(protocol::Key key);

/// A blocking SSH client on loopback, with a UTF-8 terminal of 256 colours.
class SshPlayer {
 public:
  /// The name "play" is a visitor's, and needs no key.
  SshPlayer(int port, const std::string& name, const daemon::SshKey& key,
            const std::string& command, protocol::Size size = {});

  const std::string& name() const { return name_; }
  /// Use it only for polling.
  int descriptor() const { return client_.descriptor(); }

  void press(protocol::Key key) { SshClient::send(channel_, bytes_for(key)); }
  /// Returns bytes as soon as there are any, and none if none come in time.
  std::string read(std::chrono::milliseconds patience) {
    return SshClient::read(channel_, patience);
  }
  /// Reads until these bytes have come. Throws if they do not.
  void await_text(const std::string& text) { SshClient::await_text(channel_, text); }
  /// Returns the number of bytes as soon as there are any, and 0 if none come in time.
  std::size_t await_output(std::chrono::milliseconds patience) { return read(patience).size(); }
  /// Reads until nothing has come for that long, and returns the number of bytes.
  std::size_t await_quiet(std::chrono::milliseconds quiet);

 private:
  std::string name_;
  SshClient client_;
  SshClient::Channel channel_;
};

}  // namespace gloam::ops
