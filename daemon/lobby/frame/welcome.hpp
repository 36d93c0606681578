#pragma once

#include <string>
#include <vector>

namespace gloam::daemon {

/// What the operator has put on the front page.
struct Welcome {
  std::string name;
  std::string news;
  /// Guest games and modes that come before Gloam's own.
  std::vector<std::string> first_games;
  /// Whether a recovery code can be sent by email.
  bool sends_email = false;
};

}  // namespace gloam::daemon
