#include "sql/store/accounts/browser_logins.hpp"

#include <algorithm>

namespace gloam::sql {
namespace {

BrowserLogin browser_login_in(const Row& row) {
  return {row.number("id"), row.number("account_id"), row.text("address"), row.number("used")};
}

}  // namespace

std::int64_t add_browser_login(Connection& database, const Account& account,
                               const std::string& token_hash, const std::string& address) {
  return database
      .run(R"(
    with old as (
      delete from browser_logins
      where id in (select id from browser_logins where account_id = $1 order by used_at desc offset 9)
    )
    insert into browser_logins (account_id, token_hash, address) values ($1, $2, $3) returning id)",
           {account.id, token_hash, address})
      .front()
      .number("id");
}

std::optional<BrowserLogin> use_browser_login(Connection& database, const std::string& token_hash,
                                              const std::string& address) {
  const Rows rows = database.run(R"(
    update browser_logins set used_at = now(), address = $2
    where token_hash = $1 and used_at > now() - interval '90 days'
    returning id, account_id, address, floor(extract(epoch from used_at))::bigint as used)",
                                 {token_hash, address});
  return rows.empty() ? std::nullopt : std::optional(browser_login_in(rows.front()));
}

std::vector<BrowserLogin> browser_logins_of(Connection& database, const Account& account) {
  const Rows rows = database.run(R"(
    select id, account_id, address, floor(extract(epoch from used_at))::bigint as used
    from browser_logins where account_id = $1 order by used_at desc)",
                                 {account.id});
  std::vector<BrowserLogin> logins(rows.size());
  std::ranges::transform(rows, logins.begin(), browser_login_in);
  return logins;
}

void remove_browser_login(Connection& database, const Account& account, std::int64_t id) {
  database.run("delete from browser_logins where account_id = $1 and id = $2", {account.id, id});
}

}  // namespace gloam::sql
