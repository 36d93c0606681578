#include "sql/store/games/retirements.hpp"

#include "sql/store/games/feeds.hpp"

namespace gloam::sql {
namespace {

// Games that were verified during the retirement have no feed lines yet.
void publish_reinstated(Connection& database, const std::vector<std::int64_t>& ids) {
  const Rows unpublished = database.run(R"(
    select id from games g
    where id = any ($1::bigint[]) and ranked and verdict = 'verified'
      and not exists (select from feed_lines where game_id = g.id and feed = 'xlogfile')
    order by id)",
                                        {Array(ids)});
  const std::vector<std::int64_t> due = numbers_in(unpublished, "id");
  for (const std::int64_t id : due) {
    publish_result(database, id);
  }
  if (!due.empty()) {
    publish_milestones(database, due);
  }
}

}  // namespace

bool is_retired(Connection& database, const std::string& ruleset) {
  return database.run("select is_retired($1)", {ruleset}).at(0).flag("is_retired");
}

bool begin_retirement(Connection& database, const std::string& ruleset, const std::string& reason) {
  return !database
              .run(R"(insert into retirements (ruleset, reason) values ($1, $2)
                      on conflict do nothing returning true)",
                   {ruleset, reason})
              .empty();
}

bool end_retirement(Connection& database, const std::string& ruleset) {
  return !database
              .run(R"(update retirements set reinstated_at = clock_timestamp()
                      where ruleset = $1 and reinstated_at is null returning true)",
                   {ruleset})
              .empty();
}

std::int64_t apply_retirement_to_ranks(Connection& database, const std::string& ruleset) {
  constexpr int batch_length = 200;
  std::int64_t changed = 0;
  for (std::int64_t after = 0;;) {
    Transaction transaction(database);
    // The lock keeps the ruleset's retirement from changing until the commit.
    database.run("select pg_advisory_xact_lock_shared(hashtext('gloam rulesets'))");
    const std::vector<std::int64_t> ids = numbers_in(database.run(R"(
      select id from games where ruleset = $1 and id > $2 order by id limit $3 for no key update)",
                                                                  {ruleset, after, batch_length}),
                                                     "id");
    if (ids.empty()) {
      return changed;
    }
    const Rows updated = database.run(R"(
      update games set retired = not retired, ranked = retired
      where id = any ($2::bigint[]) and case when is_retired($1) then ranked else retired end
      returning id)",
                                      {ruleset, Array(ids)});
    publish_reinstated(database, numbers_in(updated, "id"));
    transaction.commit();
    changed += std::ssize(updated);
    after = ids.back();
  }
}

std::vector<std::string> ranked_players_under(Connection& database, const std::string& ruleset) {
  const Rows rows = database.run(R"(
    select distinct a.name
    from leases l join games g on g.id = l.game_id join accounts a on a.id = g.account_id
    where l.node_id is not null and g.ruleset = $1 and (g.ranked or g.retired))",
                                 {ruleset});
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Row& row : rows) {
    names.push_back(row.text("name"));
  }
  return names;
}

std::optional<Retirement> retirement_of_game(Connection& database, std::int64_t game_id) {
  const Rows rows = database.run(R"(
    select reason, floor(extract(epoch from retired_at))::bigint as since
    from games g join retirements r using (ruleset)
    where g.id = $1 and not g.ranked and not is_practice_slot(g.slot)
      and (g.retired or tstzrange(retired_at, reinstated_at) @> g.started_at)
    order by retired_at desc limit 1)",
                                 {game_id});
  if (rows.empty()) {
    return std::nullopt;
  }
  return Retirement{rows.front().text("reason"), rows.front().number("since")};
}

}  // namespace gloam::sql
