#include "sql/store/accounts/moderation.hpp"

#include "sql/store/nodes/notices.hpp"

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

void set_sanction_end(Connection& database, const SanctionEnd& end, std::int64_t ends_at) {
  database.run(R"(
    with target as (
      select (select id from accounts where name = $2) as account_id,
             network(substring($2 from '.*[.:].*')::inet) as addresses
    ), earlier as (
      delete from sanction_ends s using target t
      where action = $1 and (s.account_id = t.account_id or s.addresses = t.addresses)
    )
    insert into sanction_ends
    select $1, account_id, addresses, to_timestamp($3::bigint) from target where $3 <> 0)",
               {end.action, end.target, ends_at});
}

std::vector<SanctionEnd> take_due_sanction_ends(Connection& database) {
  const Rows rows = database.run(R"(
    delete from sanction_ends where ends_at <= now()
    returning action, coalesce(addresses::text, (select name from accounts where id = account_id)) as target)");
  std::vector<SanctionEnd> ends;
  ends.reserve(rows.size());
  for (const Row& row : rows) {
    ends.push_back({row.text("action"), row.text("target")});
  }
  return ends;
}

std::map<std::string, std::int64_t> muted_accounts(Connection& database) {
  std::map<std::string, std::int64_t> muted;
  for (const Row& row : database.run(R"(
         select name, floor(extract(epoch from ends_at))::bigint as ends_at
         from accounts left join sanction_ends on account_id = id and action = 'unmute'
         where is_muted)")) {
    muted.emplace(row.text("name"), row.number("ends_at"));
  }
  return muted;
}

bool add_report(Connection& database, const Report& report) {
  if (database
          .run(R"(
    insert into reports (reporter_id, place, remark, chat)
    select id, $2, $3::text, $4::text || (
      select coalesce(string_agg(format(E'Last words of %s: %s\n', player, last_words), ''), '')
      from (select player, last_words from public_lanterns
            where last_words <> ''
              and lower(player) = any (regexp_split_to_array(lower($3::text), '[^a-z0-9_-]+'))
            order by game_id desc limit 10) as named)
    from accounts a
    where name = $1 and (select count(*) from reports where reporter_id = a.id) < 5
    returning true)",
               {report.reporter, report.place, report.remark, report.chat})
          .empty()) {
    return false;
  }
  for (const Row& admin : database.run("select name from accounts where is_admin")) {
    send_notice(database, {Notice::Kind::message, admin.text("name"),
                           report.reporter + " has made a report. It is under Moderate."});
  }
  return true;
}

std::vector<Report> open_reports(Connection& database) {
  const Rows rows = database.run(R"(
    select r.id, to_char(at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS') as time, name, place, remark, chat
    from reports r join accounts a on a.id = reporter_id order by r.id limit 1000)");
  std::vector<Report> reports;
  reports.reserve(rows.size());
  for (const Row& row : rows) {
    reports.push_back({row.number("id"), row.text("time"), row.text("name"), row.text("place"),
                       row.text("remark"), row.text("chat")});
  }
  return reports;
}

bool remove_report(Connection& database, std::int64_t id) {
  return !database.run("delete from reports where id = $1 returning true", {id}).empty();
}

}  // namespace gloam::sql
