#pragma once

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::protocol {

// The fields of the ledger's entries for a game, all but `tournament`. An auditor makes them again
// from a replay file, and compares.

Fields start_entry_fields(const Setup& setup);
Fields result_entry_fields(std::int64_t game_id, const std::string& player, const Fields& result,
                           const Log& log);

/// Returns the `log_hash` field of a result entry.
std::string log_hash_of(const Log& log);

}  // namespace gloam::protocol
