#pragma once

#include <mutex>
#include <string>

#include "web-scoreboard/node/node_channel.hpp"

namespace gloam::web {

/// The one copy of `gloam-verify` that all downloads share. Any thread may use it.
class VerifierProgram {
 public:
  explicit VerifierProgram(const NodeChannel& node) : node_(node) {}

  /// Asks the server the first time.
  const std::string& bytes() {
    const std::lock_guard lock(mutex_);
    if (bytes_.empty()) {
      bytes_ = node_.fetch({daemon::FileRequest::Kind::verifier, "gloam-verify"});
    }
    return bytes_;
  }

 private:
  const NodeChannel& node_;
  std::mutex mutex_;
  std::string bytes_;
};

}  // namespace gloam::web
