#pragma once

#include <memory>

#include "game/protocol/wire/messages.hpp"

namespace gloam::engine {

/// What an engine does after its start request: play, view, verify or test luck.
class Use {
 public:
  virtual ~Use() = default;
  /// Throws for a request that this use does not take.
  virtual protocol::Reply answer(const protocol::Request& request) = 0;
};

protocol::Fields hello();

/// Throws for an unknown use or mode.
std::unique_ptr<Use> start_use(const protocol::Fields& start);

}  // namespace gloam::engine
