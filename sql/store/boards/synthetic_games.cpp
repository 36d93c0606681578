#include "sql/store/boards/synthetic_games.hpp"

#include <algorithm>

namespace gloam::sql {
namespace {

// `draw` gives the same number from 0 to 1 whenever it is asked about the same game and matter.
constexpr Statement prepare_filling = R"(
  set enable_seqscan = off; set work_mem = '128MB'; set temp_buffers = '128MB';
  drop table if exists samples, copies;
  create temporary table samples (
    sample integer generated always as identity primary key, mode text, result jsonb, dump text);
  create temporary table copies (id bigint, sample integer, account_id bigint, era integer);
  alter table game_records set (toast.autovacuum_enabled = false);
  create or replace function pg_temp.draw(id bigint, matter bigint) returns float8
    language sql immutable
    return (hashint8extended(id * 16 + matter, 0) & 1073741823) / 1073741824::float8)";

constexpr Statement add_synthetic_players = R"(
  insert into accounts (name, is_bot)
  select case n when 0 then $2 else 'player' || n end, n % 10 = 9
  from generate_series(0, $1::integer) n
  where not exists (select from accounts))";

// A few players play far more than most.
constexpr Statement choose_samples = R"(
  insert into copies
  select id, 1 + floor(pg_temp.draw(id, 0) * $3::integer),
         case when id <= 100000 and id % 5 = 0 then 1
              else 2 + floor(pg_temp.draw(id, 1) ^ 2 * $4::integer) end,
         floor(pg_temp.draw(id, 8) * $5::integer)
  from generate_series($1::bigint, $2) id)";

// Triggers put these games on the boards, as they do real games.
constexpr Statement copy_results = R"(
  insert into games (id, account_id, mode, slot, ranked, ruleset, version, engine_hash,
                     source_commit, world_commitment, action_commitment, started_at, ended_at,
                     play_seconds, score, turns, keys, depth, details, verdict)
  select id, account_id, mode, case when ranked then mode else 'practice' end, ranked,
         'ruleset' || era, '0.' || era / 3, hash, left(hash, 40), hash, hash,
         ended_at - seconds * interval '1 second', ended_at, seconds,
         (result ->> 'score')::bigint * (0.5 + pg_temp.draw(id, 2)) * (1 + era / 10::float8),
         (result ->> 'turns')::bigint * (0.5 + pg_temp.draw(id, 3)),
         (result ->> 'keys')::bigint, (result ->> 'depth')::bigint,
         result - array['score', 'turns', 'keys', 'depth'] || jsonb_build_object(
           'background', backgrounds[1 + floor(pg_temp.draw(id, 4) * cardinality(backgrounds))],
           'people', peoples[1 + floor(pg_temp.draw(id, 5) ^ 2 * cardinality(peoples))]),
         case when pg_temp.draw(id, 6) < 0.001 then 'rejected' else 'verified' end
  from copies join samples using (sample),
       (select array_agg(distinct result ->> 'background') as backgrounds,
               array_agg(distinct result ->> 'people') as peoples from samples) kinds,
       lateral (select repeat('0123456789abcdef', 4) as hash, pg_temp.draw(id, 7) >= 0.05 as ranked,
                       now() - (1 - pg_temp.draw(id, 8)) * interval '1095 days' as ended_at,
                       (result ->> 'keys')::bigint * (0.2 + pg_temp.draw(id, 9)) as seconds) drawn
  order by id)";

// This stores what `index_dump` would for each copy, but splits each sample into words only once.
constexpr Statement copy_dumps = R"(
  insert into game_records select id, '', dump from copies join samples using (sample) order by id;
  with words as materialized (
    select sample, array(select distinct left(unnest(words_of(dump)), 64)) as words from samples
  ), blocks as (
    select sample, id / 4096 as block, bit_or(game_bit(id)) as games from copies group by 1, 2
  )
  insert into search_terms as t
  select word, block, bit_or(games) from blocks join words using (sample), unnest(words) word
  group by 1, 2
  on conflict (term, block) do update set games = t.games | excluded.games;
  truncate copies)";

}  // namespace

void add_synthetic_games(Connection& database, std::span<const SampleGame> samples,
                         std::int64_t total) {
  // A batch is a whole number of search index blocks, and its games fit in memory.
  constexpr std::int64_t batch_size = 65'536;
  database.run_script(prepare_filling);
  for (const auto& [mode, ending] : samples) {
    database.run("insert into samples (mode, result, dump) values ($1, $2, $3)",
                 {mode, to_json(ending.result), ending.dump});
  }
  database.run(add_synthetic_players, {synthetic_player_count, synthetic_veteran});
  std::int64_t done = database.run("select max(id) from games").front().number("max");
  while (done < total) {
    const std::int64_t last = std::min(total, ((done + 1) / batch_size + 1) * batch_size - 1);
    database.run(choose_samples,
                 {done + 1, last, samples.size(), synthetic_player_count, synthetic_ruleset_count});
    database.run_script(copy_results);
    database.run_script(copy_dumps);
    done = last;
  }
  database.run("select setval(pg_get_serial_sequence('games', 'id'), $1)", {total});
  // PostgreSQL would have done this in the background, had the games come over years.
  database.run_script("vacuum (analyze, process_toast false)");
  database.run_script("checkpoint");
}

}  // namespace gloam::sql
