#pragma once

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/audit/checks/audit_request.hpp"
#include "daemon/tournaments/audit/report/audit_report.hpp"

namespace gloam::daemon {

/// Holds the published standings against the ledger's hash, and against the report's, if it has
/// any.
void check_standings(const Bundle& bundle, const TournamentState& state,
                     std::int64_t standings_entry, AuditReport& report);

}  // namespace gloam::daemon
