#pragma once

#include "daemon/engine_host/engine_process.hpp"

namespace gloam::daemon {

/// An engine that can open nothing, for a thread that may wait.
class BlockingEngine {
 public:
  BlockingEngine(const Sandbox& sandbox, const EngineImage& image)
      : process_(sandbox, image, FileAccess::none) {}

  /// Throws EngineError.
  protocol::Reply ask(const Question& question);

 private:
  EngineProcess process_;
};

}  // namespace gloam::daemon
