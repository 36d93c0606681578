#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {
namespace {

std::optional<Account> only_account(const Rows& rows) {
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return Account{.id = row.number("id"),
                 .name = row.text("name"),
                 .is_admin = row.flag("is_admin"),
                 .is_bot = row.flag("is_bot"),
                 .is_organiser = row.flag("is_organiser"),
                 .is_muted = row.flag("is_muted"),
                 .refuses_watchers = row.flag("refuses_watchers"),
                 .is_deleted = row.flag("is_deleted"),
                 .ban_reason = row.text("ban_reason")};
}

Array array_of(const std::vector<std::string>& texts) {
  Array array;
  for (const std::string& text : texts) {
    array.add(text);
  }
  return array;
}

}  // namespace

std::optional<Account> add_account(Connection& database, const std::string& name,
                                   const Credentials& credentials) {
  return only_account(
      database.run(R"(
    with account as (
      insert into accounts (name, password_hash) values ($1, nullif($2, ''))
      on conflict do nothing
      returning *
    ), keys as (
      insert into account_keys (account_id, public_key)
      select distinct id, key from account, unnest($3::text[]) as key
    )
    select * from account)",
                   {name, credentials.password_hash, array_of(credentials.public_keys)}));
}

std::optional<Account> find_account(Connection& database, const std::string& name) {
  // The site's role may not read every column.
  return only_account(database.run(R"(
    select id, name, is_admin, is_bot, is_organiser, is_muted, refuses_watchers, is_deleted, ban_reason
    from accounts where lower(name collate "C") = lower($1 collate "C"))",
                                   {name}));
}

Account reread_account(Connection& database, const Account& account) {
  return only_account(database.run("select * from accounts where id = $1", {account.id})).value();
}

Account lock_account(Connection& database, const Account& account) {
  return only_account(
             database.run("select * from accounts where id = $1 for no key update", {account.id}))
      .value();
}

void save_flags(Connection& database, const Account& account) {
  database.run(R"(
    with browsers as (delete from browser_logins where account_id = $1 and $6 <> ''),
         silenced as (update lanterns set last_words = '' where account_id = $1 and ($4 or $6 <> ''))
    update accounts
    set is_admin = $2, is_bot = $3, is_muted = $4, refuses_watchers = $5, ban_reason = $6,
        is_organiser = $7
    where id = $1)",
               {account.id, account.is_admin, account.is_bot, account.is_muted,
                account.refuses_watchers, account.ban_reason, account.is_organiser});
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

void set_password_hash(Connection& database, const Account& account, const std::string& hash) {
  database.run(R"(
    with browsers as (delete from browser_logins where account_id = $1)
    update accounts set password_hash = $2 where id = $1 and not is_deleted)",
               {account.id, hash});
}

bool swap_password_hash(Connection& database, const Account& account, const std::string& expected,
                        const std::string& hash) {
  return !database
              .run(R"(
    update accounts set password_hash = $3
    where id = $1 and coalesce(password_hash, '') = $2 and not is_deleted returning true)",
                   {account.id, expected, hash})
              .empty();
}

void add_keys(Connection& database, const Account& account, const std::vector<std::string>& keys) {
  database.run(R"(
    insert into account_keys (account_id, public_key) select $1, unnest($2::text[])
    on conflict do nothing)",
               {account.id, array_of(keys)});
}

void remove_key(Connection& database, const Account& account, const std::string& key) {
  database.run("delete from account_keys where account_id = $1 and public_key = $2",
               {account.id, key});
}

void set_recovery_codes(Connection& database, const Account& account,
                        const std::vector<std::string>& hashes) {
  database.run(R"(
    with old as (delete from recovery_codes where account_id = $1)
    insert into recovery_codes select $1, unnest($2::text[]))",
               {account.id, array_of(hashes)});
}

bool use_recovery_code(Connection& database, const Account& account, const std::string& hash) {
  return !database
              .run(
                  "delete from recovery_codes where account_id = $1 and code_hash = $2 returning "
                  "true",
                  {account.id, hash})
              .empty();
}

std::string export_account(Connection& database, const Account& account) {
  return database
      .run(R"(
    select jsonb_pretty(jsonb_build_object(
      'name', a.name, 'created_at', a.created_at, 'has_password', a.password_hash is not null,
      'is_admin', a.is_admin, 'is_bot', a.is_bot, 'is_muted', a.is_muted,
      'is_organiser', a.is_organiser,
      'refuses_watchers', a.refuses_watchers, 'options', a.options,
      'recovery_codes_left', (select count(*) from recovery_codes where account_id = a.id),
      'public_keys', array(select public_key from account_keys where account_id = a.id),
      'shuns', array(
        select jsonb_build_object('name', o.name, 'is_block', is_block)
        from shuns join accounts o on o.id = other_id where account_id = a.id),
      'mail', array(
        select jsonb_build_object('from', s.name, 'to', r.name, 'sent_at', sent_at, 'body', body)
        from mail m join accounts s on s.id = sender_id join accounts r on r.id = recipient_id
        where a.id in (sender_id, recipient_id) order by m.id),
      'moderation', array(
        select jsonb_build_object('at', at, 'action', action, 'remark', remark)
        from audit_log l where lower(target) = any (names_of(a.id)) order by l.id),
      'email', (select address from account_emails where account_id = a.id),
      'screen_reader', exists (select from spoken_accounts where account_id = a.id),
      'browsers', array(
        select jsonb_build_object('address', address, 'used_at', used_at)
        from browser_logins where account_id = a.id),
      'last_words', array(
        select jsonb_build_object('game', game_id, 'words', last_words)
        from lanterns where account_id = a.id and last_words <> '' order by game_id),
      'former_names', array(select name from former_names where account_id = a.id),
      'logins', array(
        select jsonb_build_object('at', at, 'address', address, 'method', method)
        from logins l where account_id = a.id order by l.id),
      'follows', array(
        select o.name from follows join accounts o on o.id = other_id where account_id = a.id),
      'guest_options', array(
        select jsonb_build_object('game', game, 'base64', encode(contents, 'base64'))
        from guest_options where account_id = a.id order by game),
      'guest_results', array(
        select to_jsonb(r) - 'account_id' from listed_guest_results r
        where account_id = a.id order by r.id),
      'guest_recordings', array(
        select to_jsonb(r) - 'account_id' from guest_recordings r
        where account_id = a.id order by r.id),
      'games', array(
        select to_jsonb(g) - 'account_id' from game_summaries g
        where id in (select id from games where account_id = a.id
                     union select game_id from seats where account_id = a.id)
        order by g.id))) as document
    from accounts a where a.id = $1)",
           {account.id})
      .at(0)
      .text("document");
}

void delete_account(Connection& database, const Account& account) {
  database.run(R"(
    with keys as (delete from account_keys where account_id = $1),
         codes as (delete from recovery_codes where account_id = $1),
         letters as (delete from mail where $1 in (sender_id, recipient_id)),
         shunned as (delete from shuns where account_id = $1),
         options as (delete from guest_options where account_id = $1),
         folders as (delete from guest_folders where account_id = $1),
         email as (delete from account_emails where account_id = $1),
         emailed as (delete from recovery_emails where account_id = $1),
         browsers as (delete from browser_logins where account_id = $1),
         spoken as (delete from spoken_accounts where account_id = $1),
         silenced as (update lanterns set last_words = '' where account_id = $1),
         logged as (delete from logins where account_id = $1),
         followed as (delete from follows where $1 in (account_id, other_id))
    update accounts set password_hash = null, is_admin = false, is_deleted = true, options = '{}'
    where id = $1)",
               {account.id});
}

bool wants_speech(Connection& database, const Account& account) {
  return !database.run("select from spoken_accounts where account_id = $1", {account.id}).empty();
}

void set_wants_speech(Connection& database, const Account& account, bool wants) {
  database.run(R"(
    with off as (delete from spoken_accounts where account_id = $1 and not $2)
    insert into spoken_accounts select $1 where $2 on conflict do nothing)",
               {account.id, wants});
}

}  // namespace gloam::sql
