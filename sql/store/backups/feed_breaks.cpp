#include "sql/store/backups/feed_breaks.hpp"

namespace gloam::sql {
namespace {

/// A break is limited because it becomes the padding of one line.
constexpr std::int64_t widest_break = std::int64_t{16} << 20;

}  // namespace

std::vector<FeedBreak> breaks_in_feed(Connection& database, const std::string& feed) {
  std::vector<FeedBreak> breaks;
  for (const Row& row :
       database.run("select first_byte, width from feed_breaks where feed = $1 order by first_byte",
                    {feed})) {
    breaks.push_back({row.number("first_byte"), row.number("width")});
  }
  return breaks;
}

void break_feeds_that_grew(Connection& database) {
  database.run(R"(
    insert into feed_breaks
    select feed, coalesce(length, 0), least(served - coalesce(length, 0), $1)
    from (select data ->> 'feed' as feed, max((data ->> 'served')::bigint) as served
          from replaced where source = 'feeds' group by 1) r
    left join feed_lengths using (feed)
    where served > coalesce(length, 0)
    on conflict (feed, first_byte) do update set width = greatest(feed_breaks.width, excluded.width))",
               {widest_break});
}

// The guess is 16 KiB, plus growth at four times the rate of the backup's last week (or of the
// server's life, if that was shorter). An earlier break's padding is left out of the rate.
void break_all_feeds(Connection& database, std::int64_t backup_made_at) {
  database.run(R"(
    with times as (
      select made - interval '7 days' as week_before,
             greatest(extract(epoch from now() - made), 0) as lost_seconds,
             greatest(least(extract(epoch from made - (select min(applied_at) from migrations)), 604800), 3600) as known_seconds
      from to_timestamp($1::bigint) as made
    ), lines as (
      select feed, octet_length(line) as bytes
      from times, games join feed_lines on game_id = id
      where ended_at > week_before or ended_at is null
      union all
      select 'guests/' || game, octet_length(line) from times, guest_results
      where ended_at > week_before
    )
    insert into feed_breaks
    select feed, length,
           least(16384 + 4 * coalesce(bytes, 0) * lost_seconds / known_seconds, $2::bigint)
    from times, feed_lengths
    left join (select feed, sum(least(bytes, 4096)) as bytes from lines group by feed) w using (feed)
    on conflict (feed, first_byte) do update set width = least(feed_breaks.width + excluded.width, $2))",
               {backup_made_at, widest_break});
}

}  // namespace gloam::sql
