#pragma once

#include <set>

#include "daemon/audit/audit.hpp"

namespace gloam::daemon {

struct Chain {
  /// The tournament's own, in the file's order.
  std::vector<protocol::LedgerEntry> entries;
  /// The ledger's keys, from the stretch's first to the present one.
  std::set<protocol::Bytes32> keys;
};

/// Checks the links, the signatures, the seal, the key that is insisted on, and the receipts.
Chain check_chain(const Bundle& bundle, const AuditRequest& request, AuditReport& report);

}  // namespace gloam::daemon
