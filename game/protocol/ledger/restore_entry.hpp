#pragma once

#include <span>
#include <vector>

#include "game/protocol/ledger/entry.hpp"

namespace gloam::protocol {

// The field `games` of a `restore` entry: ids, set apart by spaces.

/// More take several entries.
inline constexpr std::size_t most_games_in_restore_entry = 10'000;

std::string restored_games_text(std::span<const std::int64_t> ids);
/// Passes over what is no number.
std::vector<std::int64_t> restored_games(const LedgerEntry& entry);

}  // namespace gloam::protocol
