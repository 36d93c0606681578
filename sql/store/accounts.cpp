#include "sql/store/accounts.hpp"

namespace gloam::sql {
namespace {

std::optional<Account> only_account(const Rows& rows) {
  if (rows.empty()) {
    return std::nullopt;
  }
  return Account{.id = rows.front().number("id"), .name = rows.front().text("name")};
}

}  // namespace

std::optional<Account> add_account(Connection& database, const std::string& name,
                                   const Credentials& credentials) {
  Array keys;
  for (const std::string& key : credentials.public_keys) {
    keys.add(key);
  }
  return only_account(database.run(R"(
    with account as (
      insert into accounts (name, password_hash) values ($1, nullif($2, ''))
      on conflict do nothing
      returning id, name
    ), keys as (
      insert into account_keys (account_id, public_key)
      select distinct id, key from account, unnest($3::text[]) as key
    )
    select id, name from account)",
                                   {name, credentials.password_hash, keys}));
}

std::optional<Account> find_account(Connection& database, const std::string& name) {
  return only_account(database.run(
      R"(select id, name from accounts where lower(name collate "C") = lower($1 collate "C"))",
      {name}));
}

Credentials credentials_of(Connection& database, const Account& account) {
  Credentials credentials;
  for (const Row& row : database.run(R"(
         select password_hash, public_key
         from accounts left join account_keys on account_id = id
         where id = $1 order by added_at, public_key)",
                                     {account.id})) {
    credentials.password_hash = row.text("password_hash");
    if (std::string key = row.text("public_key"); !key.empty()) {
      credentials.public_keys.push_back(std::move(key));
    }
  }
  return credentials;
}

}  // namespace gloam::sql
