#include "sql/store/accounts/moderation.hpp"

namespace gloam::sql {

std::vector<AddressBan> address_bans(Connection& database) {
  std::vector<AddressBan> bans;
  for (const Row& row : database.run("select * from address_bans order by addresses")) {
    bans.push_back({row.text("addresses"), row.text("reason")});
  }
  return bans;
}

void add_address_ban(Connection& database, const AddressBan& ban) {
  database.run(R"(
    insert into address_bans values (network($1::inet), $2)
    on conflict (addresses) do update set reason = $2)",
               {ban.addresses, ban.reason});
}

bool remove_address_ban(Connection& database, const std::string& addresses) {
  return !database
              .run("delete from address_bans where addresses = network($1::inet) returning true",
                   {addresses})
              .empty();
}

std::map<std::string, std::string> account_bans(Connection& database) {
  std::map<std::string, std::string> bans;
  for (const Row& row :
       database.run("select name, ban_reason from accounts where ban_reason <> ''")) {
    bans.emplace(row.text("name"), row.text("ban_reason"));
  }
  return bans;
}

bool is_registration_open(Connection& database) {
  return database.run("select * from server_state").at(0).flag("is_registration_open");
}

void set_registration_open(Connection& database, bool is_open) {
  database.run("update server_state set is_registration_open = $1", {is_open});
}

void add_audit_record(Connection& database, const AuditRecord& record) {
  database.run("insert into audit_log (actor, action, target, remark) values ($1, $2, $3, $4)",
               {record.actor, record.action, record.target, record.remark});
}

std::vector<AuditRecord> audit_records(Connection& database, int most) {
  std::vector<AuditRecord> records;
  for (const Row& row : database.run(R"(
         select *, to_char(at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS') as time
         from audit_log order by id desc limit $1)",
                                     {most})) {
    records.push_back({row.text("actor"), row.text("action"), row.text("target"),
                       row.text("remark"), row.text("time")});
  }
  return records;
}

std::string latest_announcement(Connection& database) {
  const Rows rows = database.run(R"(
    select remark from announcements where at > now() - interval '7 days'
    order by id desc limit 1)");
  return rows.empty() ? "" : rows.front().text("remark");
}

}  // namespace gloam::sql
