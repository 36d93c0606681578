#pragma once

#include <string>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/rulesets/repair_check.hpp"

namespace gloam::daemon {

// These add engines to the archive and put them into use. They throw Refusal, and what they return
// is for the operator. docs/reference/rulesets.md gives the reasons.

/// A starting node calls this. Its engine is stored, and becomes current only as an upgrade.
CurrentRules publish_own_engine(sql::Connection& database, EngineArchive& archive,
                                const Engine& own);

/// Stores the engine, and begins the new games of its own game under its ruleset.
std::string add_engine(sql::Connection& database, EngineArchive& archive, const Engine& engine);

/// Begins new games under a stored ruleset.
std::string use_ruleset(sql::Connection& database, EngineArchive& archive,
                        const std::string& ruleset);

/// Takes a game other than the main one off the menu. Its unfinished games go on.
std::string remove_game(sql::Connection& database, const std::string& name);

/// Makes the build the engine of that ruleset's games, if the report has no differences.
RepairReport repair_ruleset(sql::Connection& database, EngineArchive& archive, const Engine& build,
                            const std::string& ruleset);

}  // namespace gloam::daemon
