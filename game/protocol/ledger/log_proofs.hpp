#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/protocol/ledger/entry.hpp"
#include "game/protocol/ledger/log_tree.hpp"
#include "game/protocol/log/event.hpp"

namespace gloam::protocol {

// What shows that a game's log was never rewound. docs/reference/log-commitments.md is the reference.

/// The most rounds that this one may sum up, itself included: the largest power of two that divides
/// it, up to a limit. So a long absence takes few proofs.
std::int64_t widest_span(std::int64_t round);

struct RoundProof {
  /// Of the kind `logs`.
  LedgerEntry entry;
  TreeProof proof;
  bool operator==(const RoundProof&) const = default;
};

struct LogProofs {
  LedgerEntry start;
  /// Empty while the game is unfinished.
  std::optional<LedgerEntry> result;
  /// The latest round before the result.
  std::int64_t last_round = 0;
  std::map<std::int64_t, RoundProof> rounds;
  /// The `key` entries since the earliest of these entries, oldest first.
  std::vector<LedgerEntry> key_changes;
  bool operator==(const LogProofs&) const = default;
};

/// Asks for each round that the game's proofs must have, given `start` and `last_round`. Returns
/// the first for which `find` gives null, or 0.
std::int64_t visit_needed_rounds(const LogProofs& proofs,
                                 const std::function<const RoundProof*(std::int64_t)>& find);

/// Empty if the log passes through all that the ledger was committed to. With a signer, each entry
/// must be signed by that key or by one that handed over to it.
std::string objection_to_history(const Setup& setup, const Log& log, const LogProofs& proofs,
                                 const std::optional<Bytes32>& signer = {});

/// A random seed whose action key says that the game has proofs. A seed cannot be changed without
/// changing the game, so a file that was stripped of them cannot pass for an earlier release's.
Seed seed_that_promises_proofs();
bool promises_proofs(const Seed& seed);

/// Of an ended game. Decoding throws FormatError.
std::string encode_log_proofs(const LogProofs& proofs);
LogProofs decode_log_proofs(std::string_view bytes);

}  // namespace gloam::protocol
