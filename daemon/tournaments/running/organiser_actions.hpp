#pragma once

#include "daemon/base/system/refusal.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// What organisers do. Each is for a worker, returns a sentence for them, and throws Refusal.

/// A rule that reads well, but that this server cannot keep.
class UnfitRule : public Refusal {
 public:
  UnfitRule(const char* key, const std::string& cause) : Refusal(cause), key_(key) {}
  /// In the file.
  const char* key() const { return key_; }

 private:
  const char* key_;
};

struct Organiser {
  /// Throws Refusal unless the account, as it is now, has the role.
  static Organiser of(sql::Connection& database, const sql::Account& account);

  std::string name;
  /// The operator, or an admin.
  bool rules_over_all = false;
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
