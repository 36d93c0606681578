#include "sql/store/engines/rulesets.hpp"

namespace gloam::sql {

void lock_rulesets(Connection& database) {
  database.run("select pg_advisory_xact_lock(hashtext('gloam rulesets'))");
}

std::optional<CurrentRuleset> current_ruleset(Connection& database,
                                              const std::string& architecture) {
  const Rows rows = database.run(
      "select ruleset, version, is_retired(ruleset) from current_engines where architecture = $1",
      {architecture});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return CurrentRuleset{row.text("ruleset"), row.text("version"), row.flag("is_retired")};
}

std::string latest_choice(Connection& database) {
  const Rows rows = database.run("select ruleset from ruleset_choices order by id desc limit 1");
  return rows.empty() ? "" : rows.front().text("ruleset");
}

bool was_ever_chosen(Connection& database, const std::string& ruleset) {
  return !database.run("select from ruleset_choices where ruleset = $1", {ruleset}).empty();
}

void choose_ruleset(Connection& database, const std::string& ruleset) {
  database.run("insert into ruleset_choices (ruleset) values ($1)", {ruleset});
}

bool is_known_ruleset(Connection& database, const std::string& ruleset) {
  return !database
              .run(R"(select where exists (select from engines where ruleset = $1)
                              or exists (select from games where ruleset = $1))",
                   {ruleset})
              .empty();
}

std::vector<std::int64_t> game_ids_under(Connection& database, const std::string& ruleset,
                                         std::int64_t after, int most) {
  return numbers_in(
      database.run("select id from games where ruleset = $1 and id > $2 order by id limit $3",
                   {ruleset, after, most}),
      "id");
}

void use_repeatable_read(Connection& database) {
  database.run("set transaction isolation level repeatable read");
}

std::vector<std::string> open_tournaments_under(Connection& database, const std::string& ruleset) {
  const Rows rows = database.run(R"(
    select name from tournaments t
    where phase_of(t) in ('upcoming', 'running') and position($1 in rules_text) > 0 order by id)",
                                 {ruleset});
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Row& row : rows) {
    names.push_back(row.text("name"));
  }
  return names;
}

void make_current_engine(Connection& database, const EngineEntry& engine,
                         const std::string& built_as) {
  database.run(R"(
    update engines
    set revoked_at = case when binary_hash <> $3 then coalesce(revoked_at, now()) end,
        built_as = case when binary_hash = $3 then $4 else built_as end
    where ruleset = $1 and architecture = $2)",
               {engine.ruleset, engine.architecture, engine.binary_hash, built_as});
}

std::string repair_of(Connection& database, const std::string& ruleset) {
  const Rows rows = database.run(R"(
    select built_as from engines where ruleset = $1 and built_as <> ruleset and revoked_at is null
    order by id desc limit 1)",
                                 {ruleset});
  return rows.empty() ? "" : rows.front().text("built_as");
}

void queue_for_new_verdicts(Connection& database, const std::vector<std::int64_t>& game_ids) {
  database.run(R"(
    insert into verification_jobs (game_id) select id from games where id = any ($1::bigint[])
    on conflict do nothing)",
               {Array(game_ids)});
}

std::vector<ListedEngine> list_engines(Connection& database) {
  const Rows rows = database.run(R"(
    select ruleset, architecture, binary_hash, version, source_commit, built_as,
           floor(extract(epoch from added_at))::bigint as added_at,
           id in (select id from current_engines)
             or (revoked_at is null and ruleset in (select ruleset from offered_games)) as is_current,
           (select name from offered_games where ruleset = e.ruleset) as game,
           id is distinct from (select max(id) from engines
                                where (ruleset, architecture) = (e.ruleset, e.architecture)
                                  and revoked_at is null) as is_replaced,
           is_retired(ruleset), reason, unfinished, ended
    from engines e
    left join (select ruleset, reason from retirements where reinstated_at is null) r using (ruleset)
    left join (select ruleset, count(*) - count(ended_at) as unfinished, count(ended_at) as ended
               from games group by ruleset) g using (ruleset)
    order by id)");
  std::vector<ListedEngine> engines;
  engines.reserve(rows.size());
  for (const Row& row : rows) {
    engines.push_back({.entry = {.ruleset = row.text("ruleset"),
                                 .architecture = row.text("architecture"),
                                 .binary_hash = row.text("binary_hash"),
                                 .version = row.text("version"),
                                 .source_commit = row.text("source_commit")},
                       .game = row.text("game"),
                       .built_as = row.text("built_as"),
                       .added_at = row.number("added_at"),
                       .is_current = row.flag("is_current"),
                       .is_replaced = row.flag("is_replaced"),
                       .is_retired = row.flag("is_retired"),
                       .retirement_reason = row.text("reason"),
                       .unfinished_games = row.number("unfinished"),
                       .ended_games = row.number("ended")});
  }
  return engines;
}

}  // namespace gloam::sql
