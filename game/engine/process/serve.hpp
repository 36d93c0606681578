#pragma once

#include <functional>
#include <memory>

#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// How an engine describes itself and starts. Tests put stand-ins together from other parts.
struct Program {
  protocol::Fields hello;
  std::function<std::unique_ptr<Use>(const protocol::Fields& start)> start;
};

/// Answers the host until it hangs up. Returns the exit status.
int serve(const Program& program);

}  // namespace gloam::engine
