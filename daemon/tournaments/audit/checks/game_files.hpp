#pragma once

#include "daemon/tournaments/audit/checks/chain.hpp"

namespace gloam::daemon {

/// A game that the ledger starts. It points into the chain and the bundle.
struct StartedGame {
  Fault fault(std::string check, std::string what,
              const protocol::LedgerEntry* entry = nullptr) const;

  std::int64_t id = 0;
  const protocol::LedgerEntry* start = nullptr;
  const protocol::LedgerEntry* result = nullptr;
  /// The latest verdict if that is `rejected` or `reported`, and otherwise null.
  const protocol::LedgerEntry* rejection = nullptr;
  /// The `void` entries, by the index of the voided key.
  std::map<std::uint64_t, const protocol::LedgerEntry*> voids;
  /// Whether a restore has unranked it.
  bool is_rewound = false;

  /// The replay file. Null if it is missing or cannot be read.
  const std::string* file = nullptr;
  /// The ruleset that the tournament pins for it.
  std::string ruleset;
  std::string engine_hash;
  std::string source_commit;
  protocol::Bytes32 action_key{};
  bool has_proofs = false;
  /// Why its proofs show that its log was rewound. Empty if they do not.
  std::string rewinding;
};

/// Compares each game's entries with its replay file, without running it. Returns the games by id.
std::vector<StartedGame> match_game_files(const Bundle& bundle, const Chain& chain,
                                          const TournamentState& state, AuditReport& report);

}  // namespace gloam::daemon
