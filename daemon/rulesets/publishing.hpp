#pragma once

#include <string>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/rulesets/repair_check.hpp"

namespace gloam::daemon {

// How engines come into the archive, and into use. docs/reference/rulesets.md gives the reasons.
// What these return is for the operator, and they throw Refusal.

/// For a node that starts. Its engine is stored, and becomes current only if that is an upgrade.
CurrentRules publish_own_engine(sql::Connection& database, EngineArchive& archive,
                                const Engine& own);

/// Stores it, and begins new games under its ruleset.
std::string add_engine(sql::Connection& database, EngineArchive& archive, const Engine& engine);

/// Begins new games under a stored ruleset.
std::string use_ruleset(sql::Connection& database, EngineArchive& archive,
                        const std::string& ruleset);

/// Makes it the engine of that ruleset's games, if the report has no differences.
RepairReport repair_ruleset(sql::Connection& database, EngineArchive& archive, const Engine& build,
                            const std::string& ruleset);

}  // namespace gloam::daemon
