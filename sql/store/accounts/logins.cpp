#include "sql/store/accounts/logins.hpp"

namespace gloam::sql {

void add_login(Connection& database, const Account& account, const Login& login) {
  database.run(R"(
    with old as (
      delete from logins
      where id in (select id from logins where account_id = $1 order by id desc offset 19
                   for update skip locked)
    )
    insert into logins (account_id, address, method) values ($1, $2, $3)
    returning set_config('synchronous_commit', 'off', true))",
               {account.id, login.address, login.method});
}

std::vector<Login> logins_of(Connection& database, const Account& account) {
  const Rows rows = database.run(R"(
    select floor(extract(epoch from at))::bigint as time, address, method from logins
    where account_id = $1 order by id desc)",
                                 {account.id});
  std::vector<Login> logins;
  logins.reserve(rows.size());
  for (const Row& row : rows) {
    logins.push_back({row.number("time"), row.text("address"), row.text("method")});
  }
  return logins;
}

void forget_old_records(Connection& database) {
  database.run(R"(
    with reported as (delete from reports where at < now() - interval '90 days'),
         browsers as (delete from browser_logins where used_at < now() - interval '90 days'),
         codes as (delete from recovery_emails where asked_at < now() - interval '7 days'),
         news as (delete from news_items where at < now() - interval '7 days')
    delete from logins where at < now() - interval '90 days')");
}

std::vector<AccountDetails> list_accounts(Connection& database, const AccountFilter& filter) {
  const Rows rows = database.run(R"(
    select a.id, name, ban_reason, e.address as email,
           concat_ws(' ', case when is_admin then 'admin' end,
                     case when is_organiser then 'organiser' end, case when is_bot then 'bot' end,
                     case when refuses_watchers then 'private' end,
                     case when is_muted then 'muted' end,
                     case when ban_reason <> '' then 'banned' end,
                     case when is_deleted then 'deleted' end,
                     case when a.id in (table erased_accounts) then 'erased' end) as marks,
           floor(extract(epoch from created_at))::bigint as created_at,
           (select floor(extract(epoch from max(at)))::bigint from logins where account_id = a.id)
             as last_login_at,
           (select count(*) from games where account_id = a.id)
             + (select count(*) from guest_results where account_id = a.id and game_id is null) as games
    from accounts a left join account_emails e on e.account_id = a.id
    where $3::bigint in (0, a.id)
      and strpos(lower(name || ' ' || coalesce(e.address, '')), lower($1)) > 0
      and ($2 = '' or exists (select from logins l
                              where l.account_id = a.id and l.address::inet <<= nullif($2, '')::inet))
    order by lower(name))",
                                 {filter.text, filter.addresses, filter.id});
  std::vector<AccountDetails> accounts;
  accounts.reserve(rows.size());
  for (const Row& row : rows) {
    accounts.push_back({row.number("id"), row.text("name"), row.text("marks"),
                        row.text("ban_reason"), row.text("email"), row.number("created_at"),
                        row.number("last_login_at"), row.number("games")});
  }
  return accounts;
}

}  // namespace gloam::sql
