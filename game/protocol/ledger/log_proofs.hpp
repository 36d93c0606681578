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

// These proofs show that a game's log was never rewound. See docs/reference/log-commitments.md.

/// Returns how many rounds this round may sum up, itself included: the largest power of two that
/// divides it, up to a limit. A long absence therefore needs few proofs.
std::int64_t widest_span(std::int64_t round);

struct RoundProof {
  /// The round's `logs` entry.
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

/// Calls `find` for each round that the proofs need, given their `start` and `last_round`. Returns
/// the first round for which `find` gives null, or 0.
std::int64_t visit_needed_rounds(const LogProofs& proofs,
                                 const std::function<const RoundProof*(std::int64_t)>& find);

/// Returns what is wrong, or an empty string if the log matches every commitment in the ledger. If
/// `signer` is given, each entry must be signed by that key or by one that handed over to it.
std::string objection_to_history(const Setup& setup, const Log& log, const LogProofs& proofs,
                                 const std::optional<Bytes32>& signer = {});

/// Returns a random seed whose action key says that the game has proofs. Changing a seed changes
/// the game, so a file stripped of its proofs cannot pass for one from an earlier release.
Seed seed_that_promises_proofs();
bool promises_proofs(const Seed& seed);

/// The game must have ended. Decoding throws FormatError.
std::string encode_log_proofs(const LogProofs& proofs);
LogProofs decode_log_proofs(std::string_view bytes);

}  // namespace gloam::protocol
