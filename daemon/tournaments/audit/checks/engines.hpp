#pragma once

#include "daemon/tournaments/audit/checks/game_files.hpp"

namespace gloam::daemon {

/// The key is the ruleset.
using AuditEngines = std::map<std::string, Engine>;

/// Checks the bundle's engines, and picks one for each ruleset, so that its games are judged alike.
/// That is the request's engine, or else the one that most games name. If a ruleset has none, it
/// returns nothing and puts the reason in the report.
std::optional<AuditEngines> choose_audit_engines(const Sandbox& sandbox, const Bundle& bundle,
                                                 const std::vector<StartedGame>& started_games,
                                                 const AuditRequest& request, AuditReport& report);

}  // namespace gloam::daemon
