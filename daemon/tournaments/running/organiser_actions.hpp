#pragma once

#include "daemon/base/system/refusal.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// What organisers do. Each action runs on a worker, returns a sentence for the organiser, and
// throws Refusal.

/// Thrown for a rule that parses, but that this server cannot apply.
class UnfitRule : public Refusal {
 public:
  UnfitRule(const char* key, const std::string& cause, std::size_t item = 0)
      : Refusal(cause), key_(key), item_(item) {}
  /// The rule's key in the tournament's file.
  const char* key() const { return key_; }

  /// Which of the key's tables it is, if there are several.
  std::size_t item() const { return item_; }

 private:
  const char* key_;
  std::size_t item_;
};

struct Organiser {
  /// Throws Refusal unless the account, as it is now, has the role.
  static Organiser of(sql::Connection& database, const sql::Account& account);

  std::string name;
  /// This is true for the operator and for admins.
  bool may_manage_all = false;
};

/// Rules that name no mode get the newest engine's first, and each mode its game's current ruleset.
std::string create_tournament(sql::Connection& database, EngineArchive& archive,
                              const Engine& newest, const Organiser& organiser, Rules rules);
std::string amend_tournament(sql::Connection& database, EngineArchive& archive,
                             const Organiser& organiser, Rules rules);
/// Stops play at once. `advance_tournament` does the rest.
std::string close_tournament(sql::Connection& database, const Organiser& organiser,
                             const std::string& name);
/// Call this in a transaction. Locks the tournament, and throws unless the organiser may manage it.
Tournament tournament_run_by(sql::Connection& database, const Organiser& organiser,
                             const std::string& name);

}  // namespace gloam::daemon
