#pragma once

#include <functional>
#include <memory>

#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// How an engine describes itself and starts. Tests build fake engines by supplying other values.
struct Program {
  protocol::Fields hello;
  std::function<std::unique_ptr<Use>(const protocol::Fields& start)> start;
};

/// Answers the host until it disconnects. Returns the exit status.
int serve(const Program& program);

}  // namespace gloam::engine
