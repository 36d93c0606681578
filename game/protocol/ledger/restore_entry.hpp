#pragma once

#include <span>
#include <vector>

#include "game/protocol/ledger/entry.hpp"

namespace gloam::protocol {

// The `games` field of a `restore` entry is a list of ids, separated by spaces.

/// A restore of more games than this takes several entries.
inline constexpr std::size_t most_games_in_restore_entry = 10'000;

std::string restored_games_text(std::span<const std::int64_t> ids);
/// Skips any word that is not a number.
std::vector<std::int64_t> restored_games(const LedgerEntry& entry);

}  // namespace gloam::protocol
