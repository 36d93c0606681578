#pragma once

#include <optional>
#include <string>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/replay/signature.hpp"

namespace gloam::daemon {

// A repaired build has different sources, so its hello does not name the ruleset whose games it is
// to run. A signed label at the end of the file names that ruleset. Linux ignores the label, so the
// file is an engine of the repaired ruleset wherever it goes. docs/reference/rulesets.md has the
// format.

struct RepairLabel {
  std::string ruleset;
  /// The fingerprint of the signing key.
  std::string signer;
};

/// Returns nothing if there is no label. Throws EngineError if it does not match the program.
std::optional<RepairLabel> repair_label_of(std::string_view file);
std::string_view without_repair_label(std::string_view file);
std::string with_repair_label(std::string_view program, const std::string& ruleset,
                              const protocol::SigningKey& key);

/// Treats the engine as the label's ruleset. With no signer, only a replay file claims so.
Engine as_repair(Engine engine, const RepairLabel& label);
/// Clears the repair fields of the hello, so that an engine cannot claim to be a signed repair.
void forget_repair(Engine& engine);
bool is_repair(const Engine& engine);
/// Returns the ruleset of the engine's own sources.
std::string built_as(const Engine& engine);
/// Returns `place`, where the engine was found, and for a repair adds who vouches for it.
std::string describe_origin(const std::string& place, const Engine& engine);

}  // namespace gloam::daemon
