#include "sql/store/accounts/names.hpp"

#include <algorithm>
#include <cctype>

namespace gloam::sql {
namespace {

std::vector<std::string> names_in(const Rows& rows) {
  std::vector<std::string> names(rows.size());
  std::ranges::transform(rows, names.begin(), [](const Row& row) { return row.text("name"); });
  return names;
}

std::optional<Account> account_that_had(Connection& database, const std::string& name,
                                        bool takes_hidden) {
  if (auto account = find_account(database, name)) {
    return account;
  }
  const Rows rows = database.run(R"(
    select a.name from former_names f join accounts a on a.id = f.account_id
    where lower(f.name collate "C") = lower($1 collate "C") and ($2 or not is_hidden))",
                                 {name, takes_hidden});
  return rows.empty() ? std::nullopt : find_account(database, rows.front().text("name"));
}

// A guest game may be given the name with another sign for its hyphens.
void replace_word(std::string& text, std::string_view word, const std::string& replacement) {
  const auto is_same = [](unsigned char found, unsigned char wanted) {
    return std::tolower(found) == std::tolower(wanted) ||
           (wanted == '-' && std::ispunct(found) != 0);
  };
  const auto is_in_word = [&](std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  };
  std::string result;
  for (std::size_t place = 0; place < text.size();) {
    const bool is_match =
        !is_in_word(place - 1) && !is_in_word(place + word.size()) &&
        std::ranges::equal(std::string_view(text).substr(place, word.size()), word, is_same);
    result += is_match ? std::string_view(replacement) : std::string_view(text).substr(place, 1);
    place += is_match ? word.size() : 1;
  }
  text = std::move(result);
}

// Each name is overwritten by as many underscores, so that every offset in a feed stays right.
void blank_name_in_feeds(Connection& database, const Account& account, const std::string& name) {
  const std::string pattern = "(?i)((?:^|[\t:])(?:name|player|charname)=)" + name + "(?=[\t:\n])";
  const std::string blank = "\\1" + std::string(name.size(), '_');
  database.run(R"(
    with feeds as (
      update feed_lines set line = regexp_replace(line, replace($2, '-', '[-_.]'), $3, 'g')
      where game_id in (select id from games where account_id = $1)
    ), unpublished as (
      update milestone_lines set line = regexp_replace(line, replace($2, '-', '[-_.]'), $3, 'g')
      where game_id in (select id from games where account_id = $1)
    )
    update guest_results
    set line = decode(regexp_replace(encode(line, 'escape'), replace($2, '-', '[-_.]'), $3, 'g'), 'escape')
    where account_id = $1)",
               {account.id, pattern, blank});
}

}  // namespace

std::optional<Account> find_account_by_any_name(Connection& database, const std::string& name) {
  return account_that_had(database, name, true);
}

std::optional<Account> find_account_by_public_name(Connection& database, const std::string& name) {
  return account_that_had(database, name, false);
}

std::vector<std::string> former_names_of(Connection& database, const Account& account) {
  return names_in(database.run("select name from former_names where account_id = $1 order by name",
                               {account.id}));
}

std::map<std::string, std::string> present_names(Connection& database,
                                                 const std::vector<std::string>& names) {
  std::map<std::string, std::string> present;
  for (const Row& row : database.run(R"(
         select former, a.name from unnest($1::text[]) former
         join former_names f on lower(f.name collate "C") = lower(former collate "C")
         join accounts a on a.id = f.account_id)",
                                     {Array(names)})) {
    present[row.text("former")] = row.text("name");
  }
  return present;
}

bool rename_account(Connection& database, const Account& account, const std::string& name) {
  database.run("select pg_advisory_xact_lock(hashtext('gloam names'))");
  if (const auto owner = find_account_by_any_name(database, name);
      owner && owner->id != account.id) {
    return false;
  }
  database.run(R"(
    with played as (
      insert into played_names select id, $2 from games where account_id = $1 on conflict do nothing
    ), taken_back as (
      delete from former_names where lower(name collate "C") = lower($3 collate "C")
    ), given_up as (
      insert into former_names select $2, $1 where lower($2 collate "C") <> lower($3 collate "C")
    ), results as (
      update guest_results set player = $3 where account_id = $1
    ), organised as (
      update tournaments set organiser = $3 where organiser = $2
    )
    update accounts set name = $3 where id = $1)",
               {account.id, account.name, name});
  return true;
}

void hide_former_names(Connection& database, const Account& account) {
  for (const std::string& name : former_names_of(database, account)) {
    blank_name_in_feeds(database, account, name);
  }
  database.run("select pg_advisory_xact_lock(hashtext('gloam boards'))");
  database.run(R"(
    with hidden as (
      update former_names set is_hidden = true where account_id = $1 returning name
    ), news as (
      delete from news_items where account_id = $1
    )
    update search_terms t set games = t.games & ~own.bits
    from (select id / 4096 as block, bit_or(game_bit(id)) as bits from games
          where account_id = $1 group by 1) own
    where t.block = own.block and t.term in (select unnest(words_of(name)) from hidden))",
               {account.id});
  database.run(
      "update games set verdict = verdict where verdict = 'struck' and verdict_reason <> "
      "without_hidden_names(verdict_reason)");
}

void erase_account(Connection& database, const Account& account) {
  database.run("insert into erased_accounts values ($1) on conflict do nothing", {account.id});
  database.run(
      "update games set verdict = verdict where account_id = $1 and verdict in ('verified', "
      "'struck')",
      {account.id});
  delete_account(database, account);
  hide_former_names(database, account);
  database.run(R"(
    with sittings as (
      update guest_sittings set imported_as = case when imported_as is not null then id::text end
      where account_id = $1 returning id
    ), reels as (
      delete from guest_reels where sitting_id in (table sittings)
    ), ttyrecs as (
      delete from guest_ttyrecs where sitting_id in (table sittings)
    ), files as (
      delete from imported_files where account_id = $1
    ), dumps as (
      update guest_results set dump = null where account_id = $1
    ), shunned as (
      delete from shuns where other_id = $1
    ), reported as (
      delete from reports
      where reporter_id = $1 or words_of(chat || ' ' || remark || ' ' || place)
                                && words_of(array_to_string(names_of($1), ' '))
    ), record as (
      update audit_log
      set target = case when lower(target) = any (names_of($1)) then $2 else target end,
          remark = case when lower(target) = any (names_of($1)) then '' else remark end,
          actor = case when lower(actor) = any (names_of($1)) then $2 else actor end
      where array[lower(target), lower(actor)] && names_of($1)
    )
    update accounts set ban_reason = '', is_organiser = false, refuses_watchers = true where id = $1)",
               {account.id, account.name});
  database.run(
      "update audit_log set remark = without_hidden_names(remark) where remark <> "
      "without_hidden_names(remark)");
}

bool is_erased(Connection& database, std::int64_t account_id) {
  return !database.run("select from erased_accounts where account_id = $1", {account_id}).empty();
}

std::string without_hidden_names(Connection& database, std::int64_t account_id, std::string text) {
  for (const Row& row : database.run(R"(
         select f.name as hidden, a.name from former_names f join accounts a on a.id = f.account_id
         where account_id = $1 and is_hidden)",
                                     {account_id})) {
    // NetHack cuts a name short on its tombstone and in its status line.
    for (const std::size_t length : {20, 16, 10}) {
      replace_word(text, row.text("hidden").substr(0, length), row.text("name"));
    }
  }
  return text;
}

bool forbid_name(Connection& database, const std::string& pattern) {
  return !database
              .run(
                  R"(insert into forbidden_names values (translate(lower($1), '*_- ' || chr(39), '%'))
                      on conflict do nothing returning true)",
                  {pattern})
              .empty();
}

bool allow_name(Connection& database, const std::string& pattern) {
  return !database
              .run(R"(delete from forbidden_names
                      where pattern = translate(lower($1), '*_- ' || chr(39), '%') returning true)",
                   {pattern})
              .empty();
}

std::vector<std::string> forbidden_names(Connection& database) {
  return names_in(
      database.run("select replace(pattern, '%', '*') as name from forbidden_names order by 1"));
}

bool is_name_forbidden(Connection& database, const std::string& name) {
  return !database
              .run(
                  R"(select from forbidden_names where translate(lower($1), '_- ' || chr(39), '') like pattern)",
                  {name})
              .empty();
}

std::vector<std::string> accounts_matching(Connection& database, const std::string& pattern) {
  return names_in(database.run(R"(
    select name from accounts
    where translate(lower(name), '_-', '') like translate(lower($1), '*_- ' || chr(39), '%')
    order by name limit 20)",
                               {pattern}));
}

}  // namespace gloam::sql
