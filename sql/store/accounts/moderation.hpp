#pragma once

#include <map>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct AddressBan {
  /// An address or a range, in CIDR notation.
  std::string addresses;
  std::string reason;
};

std::vector<AddressBan> address_bans(Connection& database);
void add_address_ban(Connection& database, const AddressBan& ban);
/// Returns whether exactly that range was banned.
bool remove_address_ban(Connection& database, const std::string& addresses);

/// Returns each banned account's name, with the reason.
std::map<std::string, std::string> account_bans(Connection& database);

bool is_registration_open(Connection& database);
void set_registration_open(Connection& database, bool is_open);

struct AuditRecord {
  std::string actor;
  std::string action;
  std::string target;
  std::string remark;
  /// The time in UTC. The database sets it.
  std::string time;
};

void add_audit_record(Connection& database, const AuditRecord& record);
/// Returns the newest first.
std::vector<AuditRecord> audit_records(Connection& database, int most);
/// Returns an empty string if there was no announcement in the last week.
std::string latest_announcement(Connection& database);

/// What is to be lifted. The action is `unban` or `unmute`, and the target a name or addresses.
struct SanctionEnd {
  std::string action;
  std::string target;
};

/// Replaces any earlier end of that sanction. An `ends_at` of 0 gives it none.
void set_sanction_end(Connection& database, const SanctionEnd& end, std::int64_t ends_at);

/// Removes and returns those whose time has come.
std::vector<SanctionEnd> take_due_sanction_ends(Connection& database);

/// Returns each muted account's name, with the Unix time at which the mute ends, or 0.
std::map<std::string, std::int64_t> muted_accounts(Connection& database);

struct Report {
  std::int64_t id = 0;
  /// The time in UTC. The database sets it, and the id.
  std::string time;
  std::string reporter;
  /// Where the chat was, such as "the lobby".
  std::string place;
  std::string remark;
  std::string chat;
};

/// Adds the last words of any player whom the remark names, and tells the admins who are connected.
/// Returns false if five of the reporter's are open.
bool add_report(Connection& database, const Report& report);

/// Returns the oldest first.
std::vector<Report> open_reports(Connection& database);

/// Returns whether there was such a report.
bool remove_report(Connection& database, std::int64_t id);

}  // namespace gloam::sql
