#pragma once

#include <vector>

#include "daemon/guests/engine/kernel/process.hpp"

namespace gloam::guest_engine {

struct Command {
  std::string path;
  std::vector<std::string> arguments;
  /// Each is `NAME=VALUE`.
  std::vector<std::string> environment;
};

/// Replaces the process's program, as execve(2) does. Only a pinned program can be run. Throws
/// CallError, and then leaves the process as it was.
void load_program(System& system, Process& process, std::size_t layer, const Command& command);

}  // namespace gloam::guest_engine
