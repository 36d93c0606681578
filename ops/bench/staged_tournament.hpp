#pragma once

#include "daemon/audit/bundle/contents.hpp"
#include "daemon/engine_host/engine.hpp"
#include "daemon/tournaments/standings.hpp"
#include "game/protocol/replay/replay_file.hpp"

namespace gloam::ops {

/// A tournament with real games but no server, for measuring and testing the audit. Nothing is
/// signed until `bundle`, so whoever changes a member is an operator who has the key.
struct StagedTournament {
  /// Enters the rules, with the engine's ruleset, and as running from now on.
  StagedTournament(daemon::Engine its_engine, daemon::Rules its_rules);

  void enter(const std::string& kind, protocol::Fields fields);
  void open();
  /// With the next id, and the shared world key if there is one.
  protocol::Setup next_setup(const std::string& player, protocol::Seed seed) const;
  /// Enters its start, and the result that the log gives.
  void add_game(const daemon::Sandbox& sandbox, const protocol::Setup& setup, protocol::Log log);
  /// Up to the final standings.
  void close();
  void enter_standings();
  /// The entries from then on are signed by a new key, and so are the games and the seal.
  void rotate_key();

  daemon::Annals annals() const;
  /// Numbered from 1, chained and signed.
  std::vector<protocol::LedgerEntry> ledger() const;
  daemon::Bundle bundle() const;

  daemon::Engine engine;
  daemon::Rules rules;
  protocol::Bytes32 secret = protocol::random_bytes32();
  std::vector<protocol::SigningKey> keys{protocol::SigningKey(protocol::random_bytes32())};
  std::vector<protocol::LedgerEntry> entries;
  std::map<std::int64_t, protocol::Replay> games;
  std::map<std::int64_t, daemon::VerifiedGame> verified;
  std::string standings;
};

}  // namespace gloam::ops
