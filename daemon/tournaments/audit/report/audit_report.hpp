#pragma once

#include "daemon/engines/verifier/luck.hpp"
#include "daemon/tournaments/state/standings.hpp"

namespace gloam::daemon {

/// What is wrong, and where. Places that do not apply are 0 or empty.
struct Fault {
  /// One of chain, key, rules, game, rewind, replay, engine, standings and receipt.
  std::string check;
  std::int64_t entry = 0;
  std::int64_t game = 0;
  std::string player;
  std::string file;
  std::string what;
};

struct EngineUsed {
  std::string origin;
  std::string hash;
  /// Whether games' files name this very binary.
  bool is_named = false;
  /// The commit that the games' files name.
  std::string source_commit;
  std::string ruleset;
  /// For a guest game, the packages that it says it was pinned from.
  std::string packages;
};

struct FlaggedGame {
  std::int64_t game = 0;
  std::string player;
  Luck luck;
};

struct FoundReceipt {
  std::string receipt;
  std::string what;
};

/// The server was put back to a backup while the tournament was in its ledger.
struct FoundRestore {
  std::int64_t entry = 0;
  std::int64_t time = 0;
  std::int64_t backup_made_at = 0;
  /// The tournament's games that were unfinished.
  std::vector<std::int64_t> games;
  /// Whether the server says that this was a planned move.
  bool is_move = false;
  /// Those of `games` that the restore unranked.
  std::vector<std::int64_t> unranked;
};

/// A game that the ledger rejects, and that does fail to replay.
struct FoundRejection {
  std::int64_t game = 0;
  std::string player;
  std::string objection;
  /// What its keys give, if they end the game.
  std::optional<std::int64_t> true_score;
};

/// An act of the server's staff that touched the tournament, such as a ban.
struct FoundIntervention {
  std::int64_t entry = 0;
  std::int64_t time = 0;
  std::string kind;
  /// These are empty if the entry has none.
  std::string player;
  std::string actor;
  std::string guest;
};

/// Its text may come from a stranger, so only `report_text` and `report_json` may show it.
struct AuditReport {
  static constexpr std::size_t most_faults = 500;

  /// Faults beyond `most_faults` are only counted.
  void add(Fault fault);
  /// Returns "sound", "faulty", "superseded" or "incomplete".
  std::string verdict() const;

  std::string subject;
  /// Empty for a lone replay.
  std::string tournament;
  std::string title;
  std::string ruleset;
  /// Fingerprints, oldest first.
  std::vector<std::string> keys;
  std::string insisted_key;
  /// The one of `keys` that the auditor trusts, and why. Empty if there is none.
  std::string trusted_key;
  std::string reason_for_trust;
  std::int64_t first_entry = 0;
  std::int64_t last_entry = 0;
  /// There is one for each ruleset that was played.
  std::vector<EngineUsed> engines;
  /// The first later entry of the tournament, if a ledger was given and has one.
  std::optional<FoundIntervention> superseded_by;
  bool is_known_current = false;

  std::int64_t games = 0;
  std::int64_t verified_games = 0;
  /// Counts the games that both the ledger and the audit reject, or find merely reported.
  std::int64_t rejected_games = 0;
  std::int64_t voided_games = 0;
  /// The standings as the audit computes them.
  std::optional<Standings> standings;
  std::vector<FoundReceipt> receipts;
  std::vector<FoundRejection> rejections;
  std::vector<FoundRestore> restores;
  std::vector<FoundIntervention> interventions;

  bool was_luck_asked_for = true;
  std::int64_t luck_tested_games = 0;
  std::vector<FlaggedGame> flags;

  std::vector<Fault> faults;
  std::int64_t fault_count = 0;
  /// Why the audit could not be finished. Empty if it was.
  std::string trouble;
};

/// Returns the report for people to read, in printable ASCII and line feeds.
std::string report_text(const AuditReport& report);
/// Returns a JSON array with an object for each report.
std::string report_json(const std::vector<AuditReport>& reports);

/// Returns the shell command that builds the engine without trusting the server. Empty if the
/// commit is not a plain hash.
std::string rebuilding_command(const std::string& source_commit);

}  // namespace gloam::daemon
