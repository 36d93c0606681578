#pragma once

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/audit/checks/audit_request.hpp"
#include "daemon/tournaments/audit/report/audit_report.hpp"

namespace gloam::daemon {

/// Compares the published standings with the ledger's hash, and with the report's standings if any.
void check_standings(const Bundle& bundle, const TournamentState& state,
                     std::int64_t standings_entry, AuditReport& report);

}  // namespace gloam::daemon
