#pragma once

#include <chrono>
#include <optional>

#include "game/protocol/ledger/log_proofs.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

// docs/reference/log-commitments.md is the reference.

/// Makes the next round: one `logs` entry, for all the ledger's games whose logs have grown. It
/// locks no game. Returns nothing if no log has grown, another node is making the round, or the
/// last round is more recent than `least_gap`.
std::optional<protocol::LedgerEntry> commit_to_logs(Connection& database,
                                                    std::chrono::seconds least_gap = {});

/// Returns nothing unless the ledger has the game. Missing or damaged rounds give missing or
/// damaged proofs.
std::optional<protocol::LogProofs> log_proofs_of(Connection& database,
                                                 const protocol::Setup& setup);

/// Returns how many bytes the trees of all rounds take on the disk.
std::int64_t log_tree_bytes(Connection& database);

}  // namespace gloam::sql
