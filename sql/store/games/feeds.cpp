#include "sql/store/games/feeds.hpp"

#include <map>

#include "sql/store/games/feed_lines.hpp"

namespace gloam::sql {
namespace {

struct DueLines {
  void add(std::int64_t game_id, std::int64_t number, const std::string& line) {
    game_ids.add(game_id);
    numbers.add(number);
    lines.add(line);
  }

  Array game_ids;
  Array numbers;
  Array lines;
};

void append_due_lines(Connection& database, const Feed& feed, const DueLines& due) {
  // The setting lasts as long as the lock, so that a node that freezes cannot keep it for long.
  database.run(R"(
    select set_config('idle_in_transaction_session_timeout', '2s', true),
           append_to_feed($1, $2, $3, $4))",
               {feed.name, due.game_ids, due.numbers, due.lines});
}

}  // namespace

void publish_result(Connection& database, std::int64_t game_id) {
  const auto game = find_game(database, game_id);
  // A guest game has a log of its own.
  if (game && game->ranked && !game->is_withheld && game->verdict == "verified" &&
      !game->facts.has("guest")) {
    DueLines due;
    due.add(game_id, 0, xlogfile_line(*game));
    append_due_lines(database, xlogfile_feed(), due);
    if (!game->by_bot) {
      due = {};
      due.add(game_id, 0, nethack_style_line(*game));
      append_due_lines(database, nethack_style_feed(), due);
    }
  }
}

void publish_milestones(Connection& database, std::span<const std::int64_t> game_ids) {
  Array ids;
  for (const std::int64_t id : game_ids) {
    ids.add(id);
  }
  const Rows rows = database.run(R"(
    select m.game_id, m.number, m.kind, m.text, m.turn, a.name, a.is_bot, g.mode,
           floor(extract(epoch from m.reached_at))::bigint as reached_at,
           floor(extract(epoch from g.started_at))::bigint as started_at,
           coalesce(g.details, p.status, '{}') as facts, l.line
    from milestones m
    join games g on g.id = m.game_id
    join accounts a on a.id = g.account_id
    left join game_progress p on p.game_id = g.id
    left join milestone_lines l on (l.game_id, l.number) = (m.game_id, m.number)
    where m.game_id = any ($1) and g.ranked and not withheld(g)
      and (g.verdict = 'verified' or (g.verdict = 'pending' and not a.refuses_watchers
                                      and g.id not in (table private_parties)))
      and not exists (select from feed_lines f
                      where f.game_id = m.game_id and f.feed like '%livelog' and f.number = m.number)
    order by m.game_id, m.number)",
                                 {ids});
  // The feeds are locked in the order of their names.
  std::map<std::string, DueLines> due;
  for (const Row& row : rows) {
    const GameSummary game{.id = row.number("game_id"),
                           .player = row.text("name"),
                           .by_bot = row.flag("is_bot"),
                           .mode = row.text("mode"),
                           .started_at = row.number("started_at"),
                           .facts = from_json(row.text("facts"))};
    const Milestone milestone{row.text("kind"), row.text("text"), row.number("turn")};
    if (const std::string line = row.text("line"); !line.empty()) {
      due[guest_livelog_feed(game.mode).name].add(game.id, row.number("number"), line + '\n');
    } else if (!game.facts.has("guest")) {
      due[livelog_feed().name].add(game.id, row.number("number"),
                                   livelog_line(game, milestone, row.number("reached_at")));
    }
  }
  for (const auto& [name, lines] : due) {
    append_due_lines(database, {name}, lines);
  }
}

std::int64_t feed_length(Connection& database, const Feed& feed) {
  return database.run("select feed_length($1)", {feed.name}).front().number("feed_length");
}

std::string read_feed(Connection& database, const Feed& feed, std::int64_t offset,
                      std::int64_t count) {
  return database
      .run(R"(
    select substr(string_agg(line, '' order by first_byte), ($2 - min(first_byte))::integer + 1,
                  $3::integer) as piece
    from feed_lines
    where feed = $1 and first_byte < $2::bigint + $3::integer
      and first_byte >= (select first_byte from feed_lines where feed = $1 and first_byte <= $2
                         order by first_byte desc limit 1))",
           {feed.name, offset, count})
      .front()
      .text("piece");
}

}  // namespace gloam::sql
