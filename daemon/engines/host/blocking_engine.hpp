#pragma once

#include "daemon/engines/host/engine_process.hpp"

namespace gloam::daemon {

/// An engine for a thread that may wait. By default it can open nothing.
class BlockingEngine {
 public:
  BlockingEngine(const Sandbox& sandbox, const EngineImage& image,
                 FileAccess access = FileAccess::none)
      : process_(sandbox, image, access) {}

  /// Throws EngineError, which is an EngineInterrupted unless the engine itself is to blame.
  protocol::Reply ask(const Question& question);

 private:
  EngineProcess process_;
};

}  // namespace gloam::daemon
