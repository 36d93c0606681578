#pragma once

#include <atomic>
#include <thread>

#include "daemon/base/system/descriptor.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// Runs the statements of one of the site's workers, on a thread of its own. The site cannot
/// connect by itself, since a database that trusts this machine's user would let it claim any role.
class DatabaseRelay {
 public:
  DatabaseRelay(Descriptor socket, sql::Connection database);
  DatabaseRelay(const DatabaseRelay&) = delete;
  DatabaseRelay& operator=(const DatabaseRelay&) = delete;
  /// Waits for the statement that is under way.
  ~DatabaseRelay();

  bool has_ended() const { return has_ended_; }

 private:
  void serve();

  Descriptor socket_;
  sql::Connection database_;
  std::atomic<bool> has_ended_ = false;
  std::jthread thread_;
};

}  // namespace gloam::daemon
