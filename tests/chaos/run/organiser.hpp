#pragma once

#include "tests/chaos/run/checker.hpp"
#include "tests/chaos/run/user_thread.hpp"

namespace gloam::chaos {

/// Announces one short tournament after another, of which every second has a shared seed. The
/// nodes must close them.
class Organiser {
 public:
  explicit Organiser(const Deployment& deployment);
  /// Returns what went wrong, or nothing.
  std::string stop() { return thread_.stop(); }

 private:
  UserThread thread_;
};

/// Checks that each tournament has closed, and that its bundle audits as sound with this key.
Problems check_tournaments(const Deployment& deployment, const std::string& fingerprint);

}  // namespace gloam::chaos
