#pragma once

#include "daemon/base/system/refusal.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// What organisers do. Each action runs on a worker, returns a sentence for the organiser, and
// throws Refusal.

/// Thrown for a rule that parses, but that this server cannot apply.
class UnfitRule : public Refusal {
 public:
  UnfitRule(const char* key, const std::string& cause) : Refusal(cause), key_(key) {}
  /// The rule's key in the tournament's file.
  const char* key() const { return key_; }

 private:
  const char* key_;
};

struct Organiser {
  /// Throws Refusal unless the account, as it is now, has the role.
  static Organiser of(sql::Connection& database, const sql::Account& account);

  std::string name;
  /// This is true for the operator and for admins.
  bool may_manage_all = false;
};

/// Rules that name no ruleset or mode get the newest engine's.
std::string create_tournament(sql::Connection& database, EngineArchive& archive,
                              const Engine& newest, const Organiser& organiser, Rules rules);
std::string amend_tournament(sql::Connection& database, EngineArchive& archive,
                             const Organiser& organiser, Rules rules);
/// Stops play at once. `advance_tournament` does the rest.
std::string close_tournament(sql::Connection& database, const Organiser& organiser,
                             const std::string& name);
std::string disqualify(sql::Connection& database, const Organiser& organiser,
                       const std::string& name, const std::string& player,
                       const std::string& reason);

}  // namespace gloam::daemon
