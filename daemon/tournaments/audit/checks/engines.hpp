#pragma once

#include "daemon/tournaments/audit/checks/game_files.hpp"

namespace gloam::daemon {

/// Checks the bundle's engines, and picks one for all the games, so that all are judged alike. That
/// is the request's engine, or else the one that most games name. If there is none, it returns
/// nothing and puts the reason in the report.
std::optional<Engine> choose_audit_engine(const Sandbox& sandbox, const Bundle& bundle,
                                          const std::vector<StartedGame>& started_games,
                                          const AuditRequest& request, AuditReport& report);

}  // namespace gloam::daemon
