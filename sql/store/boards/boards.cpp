#include "sql/store/boards/boards.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <limits>

namespace gloam::sql {
namespace {

constexpr std::int64_t highest_standing = std::numeric_limits<std::int64_t>::max();

/// A value of the SQL type `ranking`, and the sign that converts a score or such to a standing.
struct BoardOrder {
  const char* name;
  std::int64_t sign;
};

// Both statements take these parameters, and give the entries after ($9, $10) in order:
//   $1 ranking, $2 bots, $3 mode, $4 background, $5 people, $6 ruleset, $7 since, $8 until, $11
//   most.
// Adding 0 to a column keeps the planner from an index that begins with it.

// Reads down the whole board, and gives up where less than one entry in 60 passes the filter.
constexpr Statement walk_board = R"(
  select standing, game_id
  from ((select standing, game_id, ended_at, group_id from board_entries
         where $3 = '' and ranking = $1 and by_bot = $2 and (standing, game_id) > ($9, $10)
         order by standing, game_id limit $11::bigint * 60)
        union all
        (select standing, game_id, ended_at, group_id from board_entries
         where $3 <> '' and mode = $3 and ranking = $1 and by_bot = $2
           and (standing, game_id) > ($9, $10)
         order by standing, game_id limit $11 * 60)) entries
  where ended_at >= $7 and ended_at < $8
    and ($4 || $5 || $6 = '' or group_id in (
          select id from board_groups
          where ranking = $1 and by_bot = $2 and $3 in ('', mode) and $4 in ('', background)
            and $5 in ('', people) and $6 in ('', ruleset, version)))
  order by standing, game_id limit $11)";

// Costs a look-up for each group that passes the filter, however rare its games are. Only the
// groups with the best next entries can reach the page. If the period is a small part (a sliver) of
// a group's life, it is quicker to read all of that part than to look for its best.
constexpr Statement merge_groups = R"(
  with groups as materialized (
    select id, entries * ((least(latest + 1, $8) - greatest(earliest, $7))::float8
                          / (latest + 1 - earliest)) ^ 2 < 10 as is_sliver
    from board_groups
    where ranking = $1 and by_bot = $2 and $3 in ('', mode) and $4 in ('', background)
      and $5 in ('', people) and $6 in ('', ruleset, version) and latest >= $7 and earliest < $8
  ), heads as materialized (
    select id, head.* from groups, lateral (
      select standing, game_id from board_entries
      where group_id = id and (standing, game_id) > ($9, $10)
        and ended_at + 0 >= $7 and ended_at + 0 < $8
      order by standing, game_id limit 1) head
    where not is_sliver order by standing, game_id limit $11
  )
  select rest.* from heads h, lateral (
    select standing, game_id from board_entries
    where group_id = id and (standing, game_id) >= (h.standing, h.game_id)
      and standing <= (select case count(*) when $11 then max(standing)
                              else 9223372036854775807 end from heads)
      and ended_at + 0 >= $7 and ended_at + 0 < $8
    order by standing, game_id limit $11) rest
  union all
  select sliver.* from groups, lateral (
    select standing, game_id from board_entries
    where group_id = id and ended_at >= $7 and ended_at < $8 and (standing + 0, game_id) > ($9, $10)
    offset 0) sliver
  where is_sliver
  order by standing, game_id limit $11)";

Paged<std::int64_t> board_page(Connection& database, const BoardOrder& order,
                               const BoardFilter& filter, const Slice& slice) {
  const Cursor after = slice.after.value_or(Cursor{});
  const std::int64_t standing =
      slice.after ? order.sign * std::max(after.value, -highest_standing) : -highest_standing;
  const std::string background = as_recorded(database, "background", filter.background);
  const std::string people = as_recorded(database, "people", filter.people);
  const auto read = [&](Statement statement) {
    return database.run(
        statement, {order.name, filter.is_for_bots, filter.mode, background, people, filter.ruleset,
                    filter.since, filter.until == 0 ? highest_standing : filter.until, standing,
                    after.id, slice.most + 1});
  };
  Rows rows = read(walk_board);
  if (std::ssize(rows) <= slice.most) {
    rows = read(merge_groups);
  }
  Paged<std::int64_t> page;
  if (std::ssize(rows) > slice.most) {
    rows.pop_back();
    page.next = rows.empty() ? after
                             : Cursor{order.sign * rows.back().number("standing"),
                                      rows.back().number("game_id"), after.passed + slice.most};
  }
  page.items = numbers_in(rows, "game_id");
  return page;
}

}  // namespace

// Planning a list costs more than reading it, so one generic plan must suit tables of any size.
Connection browsing_connection(const std::string& url) {
  return Connection(url, R"(
    set plan_cache_mode = force_generic_plan; set enable_seqscan = off;
    set max_parallel_workers_per_gather = 0; set statement_timeout = '5s')");
}

Paged<GameSummary> leaderboard(Connection& database, Ranking ranking, const BoardFilter& filter,
                               const Slice& slice) {
  constexpr std::array<BoardOrder, 3> orders{{{"score", -1}, {"turns", 1}, {"time", 1}}};
  const auto page =
      board_page(database, orders.at(static_cast<std::size_t>(ranking)), filter, slice);
  return {find_games(database, page.items), page.next};
}

Paged<Streak> longest_streaks(Connection& database, const BoardFilter& filter, const Slice& slice) {
  const auto page = board_page(database, {"streak", -1}, filter, slice);
  Paged<Streak> streaks{.next = page.next};
  for (const Row& row : database.run(R"(
    select s.*, (select name from accounts where id = s.account_id) as player,
           (select floor(extract(epoch from ended_at))::bigint from games where id = last_game)
             as ended_at,
           is_running(s)
    from streaks s where last_game = any ($1::bigint[]) order by length desc, last_game)",
                                     {Array(page.items)})) {
    streaks.items.push_back({.player = row.text("player"),
                             .mode = row.text("mode"),
                             .length = row.number("length"),
                             .first_game = row.number("first_game"),
                             .last_game = row.number("last_game"),
                             .ended_at = row.number("ended_at"),
                             .is_running = row.flag("is_running")});
  }
  return streaks;
}

BoardChoices board_choices(Connection& database, const std::string& mode) {
  BoardChoices choices;
  const std::map<std::string, std::vector<std::string>*> lists{
      {"mode", &choices.modes},     {"background", &choices.backgrounds},
      {"people", &choices.peoples}, {"version", &choices.versions},
      {"place", &choices.places},   {"killer", &choices.killers}};
  for (const Row& row : database.run(R"(
    select facet, name from tallies
    where facet in ('mode', 'background', 'people', 'version', 'place', 'killer') and games > 0
      and (facet = 'mode' or $1 in ('', mode))
    group by facet, name order by lower(name), name)",
                                     {mode})) {
    lists.at(row.text("facet"))->push_back(row.text("name"));
  }
  return choices;
}

GameList latest_with_outcome(Connection& database, const std::string& outcome, int most) {
  const Rows rows = database.run(R"(
    select game_id from board_entries where ranking = 'score' and not by_bot and outcome = $1
      and not (select withheld(g) from games g where g.id = game_id)
    order by ended_at desc, game_id desc limit $2)",
                                 {outcome, most});
  return find_games(database, numbers_in(rows, "game_id"));
}

GameList top_scores(Connection& database, int most, const Board& board) {
  constexpr std::int64_t day_seconds = 86'400;
  const BoardFilter filter{
      .mode = board.mode,
      .since = board.days == 0 ? 0 : std::time(nullptr) - board.days * day_seconds,
      .is_for_bots = board.is_for_bots};
  if (board.by != "streak") {
    const auto ranking = std::ranges::find(board_orders, board.by) - board_orders.begin();
    return leaderboard(database, static_cast<Ranking>(ranking), filter, {.most = most}).items;
  }
  const std::vector<Streak> streaks = longest_streaks(database, filter, {.most = most}).items;
  std::vector<std::int64_t> ids(streaks.size());
  std::ranges::transform(streaks, ids.begin(), &Streak::last_game);
  GameList games = find_games(database, ids);
  for (GameSummary& game : games) {
    game.facts.set("streak", std::ranges::find(streaks, game.id, &Streak::last_game)->length);
  }
  return games;
}

std::string as_recorded(Connection& database, const std::string& facet, const std::string& typed) {
  return typed.empty() ? ""
                       : database
                             .run(R"(
    select coalesce((select name from tallies where facet = $1 and lower(name) in (lower($2), lower(bare))
                     order by name = $2 desc, lower(name) = lower($2) desc limit 1), bare) as name
    from regexp_replace(trim($2), '^(an?|the) +', '', 'i') as bare)",
                                  {facet, typed})
                             .front()
                             .text("name");
}

}  // namespace gloam::sql
