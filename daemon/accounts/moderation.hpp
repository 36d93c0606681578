#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

struct ModerationRequest {
  /// An account or, for a ban, a range of addresses.
  std::string target;
  /// A reason, or the words of an announcement.
  std::string remark;
  /// What the action takes between its target and its remark, such as a new name.
  std::vector<std::string> more;
  /// How long a ban or a mute lasts, as typed. Empty means for good.
  std::string duration;
  /// `moderate` sets this.
  std::string actor;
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
  std::array<const char*, 2> more_labels{};
  bool takes_duration = false;
  /// What the moderator must agree to first, if it cannot be undone.
  const char* warning = nullptr;
};

std::span<const ModerationAction> moderation_actions();

/// Applies the action and stores its audit record, or does neither and throws Refusal. Returns what
/// to tell the moderator.
std::string moderate(sql::Connection& database, const std::string& actor,
                     const ModerationAction& measure, ModerationRequest order);

/// Returns the latest 1,000 audit records, newest first.
std::vector<std::string> audit_lines(sql::Connection& database);
/// The bans and mutes in force.
std::vector<std::string> ban_lines(sql::Connection& database);

/// The open reports, each with the chat that came before it.
std::vector<std::string> report_lines(sql::Connection& database);

/// Lifts the bans and mutes whose time is up.
void lift_expired_sanctions(sql::Connection& database);

/// Locks the target's account, and respells the request's target as the account's name.
sql::Account target_of(sql::Connection& database, ModerationRequest& order);

}  // namespace gloam::daemon
