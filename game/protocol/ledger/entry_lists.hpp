#pragma once

#include <functional>
#include <istream>
#include <span>

#include "game/protocol/ledger/entry.hpp"

namespace gloam::protocol {

/// Returns a JSON array with an entry on each line.
std::string entries_as_json(std::span<const LedgerEntry> entries);

/// Reads JSON lines, or arrays one after another, holding one entry at a time. Throws FormatError,
/// which names the line.
void read_entries(std::istream& in, const std::function<void(const LedgerEntry&)>& take);

}  // namespace gloam::protocol
