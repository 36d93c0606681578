#include "sql/store/accounts/emails.hpp"

namespace gloam::sql {

std::string email_of(Connection& database, const Account& account) {
  const Rows rows =
      database.run("select address from account_emails where account_id = $1", {account.id});
  return rows.empty() ? "" : rows.front().text("address");
}

void set_email(Connection& database, const Account& account, const std::string& address) {
  database.run(R"(
    with void as (update recovery_emails set code_hash = '' where account_id = $1),
         removed as (delete from account_emails where account_id = $1 and $2 = '')
    insert into account_emails select id, $2 from accounts where id = $1 and not is_deleted and $2 <> ''
    on conflict (account_id) do update set address = excluded.address)",
               {account.id, address});
}

// Nobody has proved that the address is theirs, so the limit is on the address.
void ask_for_recovery_email(Connection& database, const Account& account) {
  database.run(R"(
    insert into recovery_emails (account_id, address)
    select account_id, address from account_emails e
    where account_id = $1
      and (select count(*) from recovery_emails
           where lower(address) = lower(e.address) and asked_at > now() - interval '1 day') < 3)",
               {account.id});
}

std::optional<RecoveryEmail> take_recovery_email(Connection& database) {
  const Rows rows = database.run(R"(
    update recovery_emails set not_before = now() + interval '1 minute'
    where id = (select id from recovery_emails
                where code_hash is null and not_before <= now() and asked_at > now() - interval '1 hour'
                order by id limit 1 for update skip locked)
    returning id, address, (select name from accounts a where a.id = account_id))");
  if (rows.empty()) {
    return std::nullopt;
  }
  return RecoveryEmail{rows.front().number("id"), rows.front().text("name"),
                       rows.front().text("address")};
}

void set_emailed_code(Connection& database, const RecoveryEmail& email,
                      const std::optional<std::string>& hash) {
  database.run(
      "update recovery_emails set code_hash = $2 where id = $1 and code_hash is distinct from ''",
      {email.id, hash ? Parameter(*hash) : Parameter(std::nullopt)});
}

bool use_emailed_code(Connection& database, const Account& account, const std::string& hash) {
  return !database
              .run(R"(
    update recovery_emails set code_hash = ''
    where account_id = $1 and code_hash <> ''
      and exists (select from recovery_emails
                  where account_id = $1 and code_hash = $2 and asked_at > now() - interval '1 hour')
    returning true)",
                   {account.id, hash})
              .empty();
}

}  // namespace gloam::sql
