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

}  // namespace gloam::sql
