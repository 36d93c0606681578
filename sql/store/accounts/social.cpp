#include "sql/store/accounts/social.hpp"

namespace gloam::sql {

std::vector<Shun> shuns_of(Connection& database, const Account& account) {
  std::vector<Shun> shuns;
  for (const Row& row : database.run(R"(
         select name, is_block from shuns join accounts on id = other_id
         where account_id = $1 order by name)",
                                     {account.id})) {
    shuns.push_back({row.text("name"), row.flag("is_block")});
  }
  return shuns;
}

void add_shun(Connection& database, const Account& account, const Account& other, bool is_block) {
  database.run(R"(
    insert into shuns values ($1, $2, $3)
    on conflict (account_id, other_id) do update set is_block = shuns.is_block or $3)",
               {account.id, other.id, is_block});
}

void remove_shun(Connection& database, const Account& account, const Account& other) {
  database.run("delete from shuns where account_id = $1 and other_id = $2", {account.id, other.id});
}

bool has_blocked(Connection& database, const Account& account, const Account& other) {
  return !database
              .run("select from shuns where account_id = $1 and other_id = $2 and is_block",
                   {account.id, other.id})
              .empty();
}

bool add_letter(Connection& database, const Account& sender, const Account& recipient,
                const std::string& body, int most) {
  return !database
              .run(R"(
    insert into mail (sender_id, recipient_id, body)
    select $1::bigint, $2::bigint, $3 from mail where recipient_id = $2
    having count(*) < $4::integer and count(*) filter (where sender_id = $1) < $4 / 5
    returning true)",
                   {sender.id, recipient.id, body, most})
              .empty();
}

std::int64_t count_new_letters(Connection& database, const Account& account) {
  return database
      .run("select count(*) from mail where recipient_id = $1 and not is_read", {account.id})
      .front()
      .number("count");
}

std::vector<MailMessage> read_letters(Connection& database, const Account& account) {
  std::vector<MailMessage> letters;
  for (const Row& row : database.run(R"(
         with marked as (update mail set is_read = true where recipient_id = $1 and not is_read)
         select m.id, name, body, is_read,
                to_char(sent_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI') as sent_at
         from mail m join accounts a on a.id = sender_id
         where recipient_id = $1 order by m.id desc)",
                                     {account.id})) {
    letters.push_back({row.number("id"), row.text("name"), row.text("body"), row.text("sent_at"),
                       !row.flag("is_read")});
  }
  return letters;
}

void delete_letter(Connection& database, const Account& account, std::int64_t id) {
  database.run("delete from mail where recipient_id = $1 and id = $2", {account.id, id});
}

bool add_follow(Connection& database, const Account& account, const Account& other, int most) {
  return !database
              .run(R"(
    insert into follows (account_id, other_id)
    select $1::bigint, $2::bigint from follows where account_id = $1 and other_id <> $2
    having count(*) < $3::integer
    on conflict (account_id, other_id) do update set other_id = excluded.other_id
    returning true)",
                   {account.id, other.id, most})
              .empty();
}

void remove_follow(Connection& database, const Account& account, const Account& other) {
  database.run("delete from follows where account_id = $1 and other_id = $2",
               {account.id, other.id});
}

std::vector<std::string> followed_by(Connection& database, const Account& account) {
  std::vector<std::string> names;
  for (const Row& row : database.run("select name from follows join accounts on id = other_id "
                                     "where account_id = $1 order by lower(name)",
                                     {account.id})) {
    names.push_back(row.text("name"));
  }
  return names;
}

std::vector<std::string> followers_to_tell(Connection& database, const Account& player) {
  std::vector<std::string> names;
  for (const Row& row : database.run(R"(
         update follows f set told_at = now()
         where other_id = $1 and told_at < now() - interval '10 minutes'
           and not (select refuses_watchers from accounts where id = $1)
           and not exists (select from shuns s
                           where (s.account_id, s.other_id) = ($1, f.account_id) and is_block)
         returning (select name from accounts where id = f.account_id))",
                                     {player.id})) {
    names.push_back(row.text("name"));
  }
  return names;
}

}  // namespace gloam::sql
