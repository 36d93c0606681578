#pragma once

#include "daemon/tournaments/audit/checks/game_files.hpp"

namespace gloam::daemon {

/// Checks the bundle's engines, and picks one for all the games, so that no game has a judge of its
/// own: the request's, or else the one that most of them name. Empty, with the reason in the
/// report, if there is none.
std::optional<Engine> choose_audit_engine(const Sandbox& sandbox, const Bundle& bundle,
                                          const std::vector<StartedGame>& started_games,
                                          const AuditRequest& request, AuditReport& report);

}  // namespace gloam::daemon
