#pragma once

#include <memory>

#include "game/protocol/serving/serve.hpp"

namespace gloam::engine {

using protocol::Use;

protocol::Fields hello();

/// Throws for an unknown use or mode.
std::unique_ptr<Use> start_use(const protocol::Fields& start);

}  // namespace gloam::engine
