#include "sql/store/guests/guest_boards.hpp"

#include <algorithm>
#include <limits>

#include "sql/store/accounts/names.hpp"

namespace gloam::sql {
namespace {

ListedResult to_listed_result(const Row& row) {
  ListedResult listed{{row.text("player"), row.text("version"), row.text("character"),
                       row.text("place"), row.text("fate"), row.number("score"),
                       row.number("turns"), row.flag("is_win"), row.flag("is_scored"),
                       row.number("started"), row.number("ended")}};
  listed.id = row.number("id");
  listed.game = row.text("game");
  listed.title = row.text("title");
  listed.account_id = row.number("account_id");
  listed.has_dump = row.flag("has_dump");
  listed.game_id = row.number("game_id");
  listed.is_verified = row.flag("is_verified");
  return listed;
}

/// The rows have one more than the slice if there is a next page.
ListedResults to_result_page(const Rows& rows, const Slice& slice,
                             std::int64_t GuestResult::*sorted_by) {
  ListedResults page;
  for (const Row& row : std::span(rows).first(std::min<std::size_t>(rows.size(), slice.most))) {
    page.items.push_back(to_listed_result(row));
  }
  if (std::ssize(rows) > slice.most) {
    page.next = {page.items.back().*sorted_by, page.items.back().id,
                 slice.after.value_or(Cursor{}).passed + slice.most};
  }
  return page;
}

Cursor latest_cursor(const Slice& slice) {
  constexpr std::int64_t far_future = 100'000'000'000;
  Cursor cursor = slice.after.value_or(Cursor{far_future});
  cursor.value = std::clamp<std::int64_t>(cursor.value, 0, far_future);
  return cursor;
}

}  // namespace

ListedResults best_guest_results(Connection& database, const std::string& game,
                                 const Slice& slice) {
  const Cursor after = slice.after.value_or(Cursor{std::numeric_limits<std::int64_t>::max()});
  return to_result_page(database.run(R"(
    select * from listed_guest_results
    where game = $1 and is_scored and score <= $2 and (score < $2 or id > $3)
    order by score desc, id limit $4)",
                                     {game, after.value, after.id, slice.most + 1}),
                        slice, &GuestResult::score);
}

ListedResults latest_guest_results(Connection& database, const std::string& game,
                                   const Slice& slice) {
  const Cursor after = latest_cursor(slice);
  return to_result_page(database.run(R"(
    select * from listed_guest_results
    where game = $1 and (ended_at, id) < (to_timestamp($2), $3)
    order by ended_at desc, id desc limit $4)",
                                     {game, after.value, after.id, slice.most + 1}),
                        slice, &GuestResult::ended_at);
}

ListedResults guest_results_of(Connection& database, std::int64_t account_id,
                               const std::string& game, const Slice& slice) {
  const Cursor after = latest_cursor(slice);
  return to_result_page(database.run(R"(
    select * from listed_guest_results
    where account_id = $1 and $2 in ('', game) and (ended_at, id) < (to_timestamp($3), $4)
    order by ended_at desc, id desc limit $5)",
                                     {account_id, game, after.value, after.id, slice.most + 1}),
                        slice, &GuestResult::ended_at);
}

std::optional<ListedResult> find_guest_result(Connection& database, std::int64_t id) {
  const Rows rows = database.run("select * from listed_guest_results where id = $1", {id});
  return rows.empty() ? std::nullopt : std::optional(to_listed_result(rows.front()));
}

std::string guest_dump(Connection& database, std::int64_t result_id) {
  const Rows rows =
      database.run("select account_id, dump from guest_results where id = $1", {result_id});
  return rows.empty() ? ""
                      : without_hidden_names(database, rows.front().number("account_id"),
                                             rows.front().bytes("dump"));
}

}  // namespace gloam::sql
