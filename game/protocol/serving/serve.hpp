#pragma once

#include <functional>
#include <memory>

#include "game/protocol/wire/messages.hpp"

namespace gloam::protocol {

/// What an engine does after its start request: play, view, verify or test luck.
class Use {
 public:
  virtual ~Use() = default;
  /// Throws for a request that this use does not take.
  virtual Reply answer(const Request& request) = 0;
};

/// How an engine describes itself and starts. Tests build fake engines by supplying other values.
struct Program {
  Fields hello;
  std::function<std::unique_ptr<Use>(const Fields& start)> start;
};

/// Answers the host until it disconnects. Returns the exit status.
int serve(const Program& program);

}  // namespace gloam::protocol
