#pragma once

#include <atomic>
#include <list>
#include <string>
#include <thread>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::chaos {

/// Stands between a node and PostgreSQL, and passes connections from one Unix socket to another.
class Relay {
 public:
  Relay(const std::string& own_path, std::string target_path);

  /// Statements still arrive and commit, but their sender never hears of it.
  void lose_answers() { loses_answers_ = true; }
  /// Closes every connection. Later ones work.
  void cut() { is_cut_due_ = true; }

 private:
  struct Direction {
    daemon::Descriptor source;
    std::string unsent;
  };
  struct RelayedConnection {
    Direction up;
    Direction down;
  };

  void serve(const std::stop_token& stop);
  void accept_connection();
  /// Returns false once the connection is over.
  static bool carry(Direction& from, const Direction& to, bool is_lost);

  std::string target_path_;
  daemon::Descriptor listener_;
  std::list<RelayedConnection> connections_;
  std::atomic<bool> loses_answers_ = false;
  std::atomic<bool> is_cut_due_ = false;
  std::jthread thread_;
};

}  // namespace gloam::chaos
