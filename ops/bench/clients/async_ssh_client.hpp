#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "daemon/accounts/public_keys.hpp"

namespace gloam::ops {

struct SshLineParts;

/// An SSH client on loopback that never waits, with a UTF-8 terminal of 80x24 and 256 colours.
/// Its members throw when the login is refused or the server hangs up.
class SshLine {
 public:
  /// The name "play" is a guest's. The key must outlast the line.
  SshLine(int port, const std::string& name, const daemon::SshKey& key, std::string command);
  ~SshLine();

  int descriptor() const;
  bool wants_to_write() const;
  /// Goes on with the login, or reads. For whenever the descriptor is ready.
  void advance();
  void send(std::string_view bytes);
  /// What the terminal has got since the last call. Sending can read too.
  std::string take_received();

 private:
  int try_login_step();

  std::unique_ptr<SshLineParts> parts_;
};

}  // namespace gloam::ops
