#pragma once

#include "game/protocol/ledger/ledger_check.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Checks the server's own ledger as it stands at one moment, and that the games are stored as it
/// says.
protocol::LedgerReport check_stored_ledger(Connection& database, std::string key,
                                           const std::set<std::string>& receipts);

}  // namespace gloam::sql
