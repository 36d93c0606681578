#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "game/protocol/ledger/entry.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

using Ledger = std::vector<protocol::LedgerEntry>;

/// Call in a transaction. The ledger stays locked until that ends, so take every other lock first.
/// `check` sees the entry, with its time, before it is stored, and may throw.
/// Throws FormatError for text that `is_entry_text` refuses.
protocol::LedgerEntry append_entry(
    Connection& database, const std::string& kind, const protocol::Fields& fields,
    const std::function<void(const protocol::LedgerEntry&)>& check = {});

/// Returns the entries after this index, in order.
Ledger ledger_after(Connection& database, std::int64_t index, int most);
/// Includes the interventions that touch the tournament.
Ledger tournament_entries_after(Connection& database, const std::string& tournament,
                                std::int64_t index, int most);

/// Returns them in order. Naming a player leaves out the entries of other players' games.
Ledger tournament_entries(Connection& database, const std::string& tournament,
                          const std::optional<std::string>& player = {});

/// The `key` entries after this index, in order.
Ledger key_entries_after(Connection& database, std::int64_t index);

/// The latest `logs` entry before this index.
std::optional<protocol::LedgerEntry> latest_round_entry(
    Connection& database, std::int64_t before = std::numeric_limits<std::int64_t>::max());
std::optional<protocol::LedgerEntry> round_entry(Connection& database, std::int64_t round);

/// Returns the entries in order.
Ledger game_entries(Connection& database, std::int64_t game_id);

}  // namespace gloam::sql
