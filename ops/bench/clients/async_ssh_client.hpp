#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "daemon/accounts/public_keys.hpp"

namespace gloam::ops {

struct AsyncSshClientState;

/// An SSH client on loopback that never waits, with a UTF-8 terminal of 80x24 and 256 colours.
/// Its members throw when the login is refused or the server disconnects.
class AsyncSshClient {
 public:
  /// The name "play" logs in as a visitor. The key must outlast the client.
  AsyncSshClient(int port, const std::string& name, const daemon::SshKey& key, std::string command);
  ~AsyncSshClient();

  int descriptor() const;
  bool wants_to_write() const;
  /// Continues the login, or reads. Call it whenever the descriptor is ready.
  void advance();
  void send(std::string_view bytes);
  /// Returns the output received since the last call. `send` can receive output too.
  std::string take_received();

 private:
  int try_login_step();

  std::unique_ptr<AsyncSshClientState> parts_;
};

}  // namespace gloam::ops
