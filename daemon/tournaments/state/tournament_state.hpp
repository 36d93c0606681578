#pragma once

#include <map>
#include <set>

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
  /// This is also set if a restore has unranked the game.
  bool has_void = false;
  /// This is also set for a guest game that is merely reported.
  bool is_rejected = false;
  bool is_struck = false;
  std::string mode;
};

/// A tournament's state, computed from its ledger entries. The server applies each new entry before
/// storing it, and the audit uses the same code, so the two cannot differ on the rules.
class TournamentState {
 public:
  /// If the entry is against the rules or out of order, this changes nothing and throws a Refusal
  /// worded for the user. Other players' game entries may be left out.
  void apply(const protocol::LedgerEntry& entry);

  const Rules& rules() const { return rules_; }
  /// The key is the name in lower case.
  const std::map<std::string, Entrant>& entrants() const { return entrants_; }
  /// The key is the game's id.
  const std::map<std::int64_t, Attempt>& attempts() const { return attempts_; }

  /// Returns the members who are not disqualified, in the order of their joining. The first is the
  /// captain.
  std::vector<std::string> members_of(const std::string& clan) const;

  bool has_opened() const { return has_opened_; }
  bool has_closed() const { return has_closed_; }
  bool is_revealed() const { return is_revealed_; }
  /// Derives the key from the secret, the tournament's name and the entrants' words.
  protocol::Bytes32 world_key(const protocol::Bytes32& secret) const;
  /// Empty until a shared seed is revealed.
  const std::optional<protocol::Bytes32>& secret() const { return secret_; }
  /// The hash in the latest `standings` entry. Empty if there is none, or another entry followed
  /// it.
  const std::string& standings_hash() const { return standings_hash_; }

 private:
  struct Clan {
    /// The name as the first member spelt it.
    std::string name;
    /// Their names in lower case, in the order of their joining.
    std::vector<std::string> members;
  };

  // Each changes nothing until its last check has passed.
  void apply_rules(const protocol::LedgerEntry& entry);
  void apply_join(const protocol::LedgerEntry& entry);
  void apply_open(const protocol::LedgerEntry& entry);
  void apply_start(const protocol::LedgerEntry& entry);
  void apply_result(const protocol::LedgerEntry& entry);
  void apply_void(const protocol::LedgerEntry& entry);
  void apply_verdict(const protocol::LedgerEntry& entry);
  void apply_disqualify(const protocol::LedgerEntry& entry);
  void apply_requalify(const protocol::LedgerEntry& entry);
  void apply_strike(const protocol::LedgerEntry& entry);
  void apply_expel(const protocol::LedgerEntry& entry);
  void apply_clan_name(const protocol::LedgerEntry& entry);
  void apply_close(const protocol::LedgerEntry& entry);
  void apply_reveal(const protocol::LedgerEntry& entry);
  void apply_standings(const protocol::LedgerEntry& entry);

  Entrant& entrant_in(const protocol::LedgerEntry& entry);
  Attempt& attempt_in(const protocol::LedgerEntry& entry);
  void check_is_not_over(std::int64_t time) const;

  static bool admits(const Rules& rules, std::string_view player);
  void check_is_qualified(const Entrant& entrant) const;
  void check_may_enter(const protocol::LedgerEntry& entry) const;
  void check_new_word(const std::string& word, std::int64_t time) const;
  /// Returns the clan's name as its members spell it.
  std::string checked_new_clan(const std::string& clan, std::int64_t time) const;
  void move_to_clan(Entrant& entrant, const std::string& clan);

  void check_amendment(const Rules& amended, const protocol::LedgerEntry& entry) const;
  void check_keeps_entrants(const Rules& amended) const;
  void check_keeps_clans(const Rules& amended, std::int64_t time) const;

  Rules rules_;
  std::map<std::string, Entrant> entrants_;
  std::map<std::int64_t, Attempt> attempts_;
  std::map<std::string, std::vector<std::int64_t>> games_by_player_;
  /// The key is the name in lower case.
  std::map<std::string, Clan> clans_;
  /// The lower-case names of all commentators since the opening, who may know the dungeon.
  std::set<std::string> commentators_;
  std::string secret_commitment_;
  std::string world_commitment_;
  bool has_opened_ = false;
  bool has_closed_ = false;
  bool is_revealed_ = false;
  std::optional<protocol::Bytes32> secret_;
  std::string standings_hash_;
};

/// Returns the commitment in hexadecimal.
std::string commit_to_secret(const protocol::Bytes32& secret);

}  // namespace gloam::daemon
