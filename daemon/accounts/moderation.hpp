#pragma once

#include <span>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::daemon {

struct ModerationRequest {
  /// An account or, for a ban, a range of addresses.
  std::string target;
  /// A reason, or the words of an announcement.
  std::string remark;
};

/// One thing that a moderator can do, by command or in the lobby.
struct ModerationAction {
  const char* name;
  /// The key that chooses this action in the lobby.
  char key;
  const char* purpose;
  /// The labels of the request's two parts. Null means that the action does not take that part.
  const char* target_label;
  const char* remark_label;
  std::string (*apply)(sql::Connection&, ModerationRequest&);
  /// The kind of its ledger entry. Null unless the action can keep a player from a tournament.
  const char* ledger_kind = nullptr;
};

std::span<const ModerationAction> moderation_actions();

/// Applies the action and stores its audit record, or does neither and throws Refusal. Returns what
/// to tell the moderator.
std::string moderate(sql::Connection& database, const std::string& actor,
                     const ModerationAction& measure, ModerationRequest order);

/// Returns the latest 1,000 audit records, newest first.
std::vector<std::string> audit_lines(sql::Connection& database);
/// The bans in force, with their reasons.
std::vector<std::string> ban_lines(sql::Connection& database);

}  // namespace gloam::daemon
