#pragma once

#include <optional>
#include <string>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/replay/signature.hpp"

namespace gloam::daemon {

// A repaired build has other sources, and so its hello names another ruleset than the one whose
// games it is to run. A signed label at the end of the file names that one. Linux ignores it, so
// the file is an engine of the repaired ruleset wherever it goes. docs/reference/rulesets.md has
// the format.

struct RepairLabel {
  std::string ruleset;
  /// A fingerprint.
  std::string signer;
};

/// Throws EngineError if there is one that does not fit the program.
std::optional<RepairLabel> repair_label_of(std::string_view file);
std::string_view without_repair_label(std::string_view file);
std::string with_repair_label(std::string_view program, const std::string& ruleset,
                              const protocol::SigningKey& key);

/// The same program as an engine of that ruleset. With no signer, on a replay file's word.
Engine as_repair(Engine engine, const RepairLabel& label);
/// So that an engine cannot say of itself that anybody vouches for it.
void forget_repair(Engine& engine);
bool is_repair(const Engine& engine);
/// The ruleset of its own sources.
std::string built_as(const Engine& engine);
/// Where it was found, and then whose repair it is, if it is one.
std::string origin_in_full(const std::string& place, const Engine& engine);

}  // namespace gloam::daemon
