#pragma once

#include <map>

#include "daemon/tournaments/rules/rules.hpp"
#include "game/protocol/ledger/entry.hpp"

namespace gloam::daemon {

struct Entrant {
  std::string name;
  std::string word;
  std::string clan;
  /// Empty unless disqualified.
  std::string disqualification;
};

struct Attempt {
  std::int64_t game_id = 0;
  std::string player;
  /// The index of its result's entry. 0 while there is none.
  std::int64_t result_index = 0;
  bool has_void = false;
  bool is_rejected = false;
};

/// A tournament as its entries in the ledger tell it. The server puts each new entry to it before
/// storing it, and the audit does the same, so the two cannot differ on the rules.
class Annals {
 public:
  /// Throws Refusal, in words for whoever asked, if the entry is against the rules or out of turn,
  /// and is then unchanged. Other players' game entries may be left out.
  void apply(const protocol::LedgerEntry& entry);

  const Rules& rules() const { return rules_; }
  /// By name in lower case.
  const std::map<std::string, Entrant>& entrants() const { return entrants_; }
  /// By game.
  const std::map<std::int64_t, Attempt>& attempts() const { return attempts_; }

  bool has_opened() const { return has_opened_; }
  bool has_closed() const { return has_closed_; }
  bool is_revealed() const { return is_revealed_; }
  /// From the secret, the name, and the words that came before the opening.
  protocol::Bytes32 world_key(const protocol::Bytes32& secret) const;
  /// Once a shared seed is revealed.
  const std::optional<protocol::Bytes32>& secret() const { return secret_; }
  /// Of the latest `standings` entry. Empty if there is none, or a later entry may have changed
  /// them.
  const std::string& standings_hash() const { return standings_hash_; }

 private:
  Rules rules_;
  std::map<std::string, Entrant> entrants_;
  std::map<std::int64_t, Attempt> attempts_;
  bool has_opened_ = false;
  bool has_closed_ = false;
  bool is_revealed_ = false;
  std::optional<protocol::Bytes32> secret_;
  std::string standings_hash_;
};

/// In hexadecimal.
std::string commit_to_secret(const protocol::Bytes32& secret);

}  // namespace gloam::daemon
