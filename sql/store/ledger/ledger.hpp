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

/// In order, from the one after this index.
Ledger ledger_after(Connection& database, std::int64_t index, int most);
/// With the interventions that touch it.
Ledger tournament_entries_after(Connection& database, const std::string& tournament,
                                std::int64_t index, int most);

/// In order. With a player, other players' start, result, void and verdict entries are left out.
Ledger tournament_entries(Connection& database, const std::string& tournament,
                          const std::optional<std::string>& player = {});

/// The `key` entries after this index, in order.
Ledger key_entries_after(Connection& database, std::int64_t index);

/// The latest `logs` entry before this index.
std::optional<protocol::LedgerEntry> latest_round_entry(
    Connection& database, std::int64_t before = std::numeric_limits<std::int64_t>::max());
std::optional<protocol::LedgerEntry> round_entry(Connection& database, std::int64_t round);

/// In order.
Ledger game_entries(Connection& database, std::int64_t game_id);

}  // namespace gloam::sql
