#pragma once

#include "daemon/audit/audit.hpp"

namespace gloam::daemon {

/// Holds the published standings against the ledger's hash, and against the report's, if it has
/// any.
void check_standings(const Bundle& bundle, const Annals& annals, std::int64_t standings_entry,
                     AuditReport& report);

}  // namespace gloam::daemon
