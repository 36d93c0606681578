#pragma once

#include <string>
#include <vector>

#include "daemon/engines/host/engine.hpp"

namespace gloam::daemon {

struct ConformanceFinding {
  /// What was checked, as a sentence without its full stop.
  std::string check;
  /// Empty if the engine passed.
  std::string fault;
};

/// Plays each mode with random keys, and checks what a server relies on.
std::vector<ConformanceFinding> check_conformance(const Sandbox& sandbox, const Engine& engine);

/// Returns why the names of its game and modes cannot go in commands and addresses, if they cannot.
std::string objection_to_names(const Engine& engine);

}  // namespace gloam::daemon
