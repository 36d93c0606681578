#pragma once

#include <span>

#include "daemon/tournaments/audit/checks/chain.hpp"

namespace gloam::daemon {

/// Looks in a later copy of the ledger for a signed entry that the bundle lacks. The copy may leave
/// out whatever is of no concern to the tournament, but must have the bundle's last entry.
void check_later_entries(const Chain& chain, std::span<const protocol::LedgerEntry> copy,
                         AuditReport& report);

}  // namespace gloam::daemon
