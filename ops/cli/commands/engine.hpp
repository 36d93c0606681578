#pragma once

#include <optional>
#include <string>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct EngineOptions {
  enum class Verb { add, list, use, retire, reinstate, remove, check };

  Verb verb = Verb::list;
  std::string file;
  /// For `add`, this is the ruleset that the engine repairs, if it is a repair.
  std::optional<std::string> ruleset;
  std::string game;
  std::string reason;
  bool wants_json = false;
};

int engine_command(const Settings& settings, const EngineOptions& options);

}  // namespace gloam::ops
