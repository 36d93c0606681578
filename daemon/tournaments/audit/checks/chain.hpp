#pragma once

#include <map>
#include <set>

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/audit/checks/audit_request.hpp"
#include "daemon/tournaments/audit/report/audit_report.hpp"

namespace gloam::daemon {

struct ChainRound {
  std::int64_t number = 0;
  protocol::Bytes32 hash{};
};

struct Chain {
  /// The tournament's own entries, in the file's order.
  std::vector<protocol::LedgerEntry> entries;
  /// The ledger's keys, from that of the bundle's first entry to the present one.
  std::set<protocol::Bytes32> keys;
  /// The `logs` entries, by index.
  std::map<std::int64_t, ChainRound> rounds;
};

/// Checks the links, the signatures, the seal, the required key and the receipts.
Chain check_chain(const Bundle& bundle, const AuditRequest& request, AuditReport& report);

}  // namespace gloam::daemon
