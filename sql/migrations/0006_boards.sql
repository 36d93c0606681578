-- What lists and searches read. Triggers derive all of it from the games that have a verdict.

-- A function whose body is quoted does not keep its argument's table from being altered.
drop view game_summaries;
drop function revealed;
-- The one rule for whether a game's seed, and whatever holds it, may leave the server.
create function revealed(game games) returns boolean
  language sql stable
  as $$ select game.ended_at is not null $$;

alter table games add column play_seconds bigint not null default 0;
-- SQL cannot read a packed log, so earlier games get the most that they can have taken.
update games set play_seconds = extract(epoch from ended_at - started_at) where ended_at is not null;

create view game_summaries as
  select g.id, g.account_id, a.name as player, a.is_bot as by_bot, a.refuses_watchers,
         g.mode, g.slot, g.ranked, g.ruleset, g.version,
         g.engine_hash, g.source_commit, g.world_commitment, g.action_commitment,
         case when g.ended_at is not null then 'ended'
              when l.node_id in (select id from live_nodes) then 'live'
              else 'saved' end as state,
         revealed(g) as revealed,
         floor(extract(epoch from g.started_at))::bigint as started_at,
         floor(extract(epoch from g.ended_at))::bigint as ended_at,
         g.play_seconds, g.score, g.turns, g.keys, g.depth,
         coalesce(g.details, p.status, '{}') as details,
         g.verdict, g.verdict_reason
  from games g
  join accounts a on a.id = g.account_id
  left join leases l on l.game_id = g.id
  left join game_progress p on p.game_id = g.id;

drop index games_by_score;
create index games_by_best on games (account_id, mode, score desc, id)
  where ranked and verdict = 'verified';
create index games_in_a_row on games (account_id, mode, id) where ranked;
create index games_pending on games (id) include (account_id, mode, ended_at)
  where verdict = 'pending';
create index leases_by_node on leases (node_id) where node_id is not null;

create type ranking as enum ('score', 'turns', 'time', 'streak');

-- Entries that no filter but a period can tell apart. Any board is a merge of some groups.
create table board_groups (
  id integer generated always as identity primary key,
  -- These three only ever widen. They guide the choice of an index.
  entries bigint not null,
  earliest bigint not null,
  latest bigint not null,
  ranking ranking not null,
  by_bot boolean not null,
  mode text not null,
  background text not null,
  people text not null,
  ruleset text not null,
  version text not null,
  unique (ranking, by_bot, mode, background, people, ruleset, version)
) with (fillfactor = 80);

-- Vacuumed often, so that its indexes can answer alone. A streak is entered under its last game.
create table board_entries (
  game_id bigint not null,
  -- The lowest comes first, so scores and lengths are negated.
  standing bigint not null,
  ended_at bigint not null,
  group_id integer not null,
  ranking ranking not null,
  by_bot boolean not null,
  mode text not null,
  outcome text not null,
  primary key (game_id, ranking)
) with (autovacuum_vacuum_insert_scale_factor = 0.005, autovacuum_vacuum_scale_factor = 0.005,
        vacuum_index_cleanup = on);
create index board_entries_in_order on board_entries (ranking, by_bot, standing, game_id)
  include (ended_at, group_id);
create index board_entries_by_mode on board_entries (mode, ranking, by_bot, standing, game_id)
  include (ended_at, group_id);
create index board_entries_by_group on board_entries (group_id, standing, game_id)
  include (ended_at);
create index board_entries_by_end on board_entries (group_id, ended_at) include (standing, game_id);
create index board_entries_by_outcome on board_entries (outcome, ended_at, game_id)
  where ranking = 'score' and not by_bot;

-- Every run of verified wins, even of one.
create table streaks (
  last_game bigint primary key,
  first_game bigint not null,
  account_id bigint not null,
  length bigint not null,
  mode text not null
);
create index streaks_in_a_row on streaks (account_id, mode, last_game) include (length);

-- Verified, ranked games by one facet, such as place. Only the facet 'haunt' has a killer.
create table tallies (
  facet text not null,
  by_bot boolean not null,
  mode text not null,
  name text not null,
  killer text not null,
  games bigint not null,
  wins bigint not null,
  deaths bigint not null,
  primary key (facet, by_bot, mode, name, killer)
) with (fillfactor = 80);

-- Ranked games. A rejected one counts in `games` alone.
create table player_tallies (
  account_id bigint not null,
  mode text not null,
  games bigint not null,
  wins bigint not null,
  deaths bigint not null,
  given_up bigint not null,
  turns bigint not null,
  play_seconds bigint not null,
  primary key (account_id, mode)
);

-- Which of the 4,096 games from id 4096 * block on have a term: a word of the dump, or a fact such
-- as 'killer:cave rat'. Most words are in most dumps, which makes an inverted list slow to
-- intersect, and a bitmap no slower.
create table search_terms (
  term text collate "C" not null,
  block integer not null,
  games bit(4096) not null,
  primary key (term, block)
) with (fillfactor = 90);

create function game_bit(id bigint) returns bit
  language sql immutable
  return B'1'::bit(4096) >> (id % 4096)::integer;

create function words_of(prose text) returns text[]
  language sql immutable
  return array_remove(regexp_split_to_array(lower(prose collate "C"), '[^a-z0-9]+'), '');

create function is_win(game games) returns boolean
  language sql immutable
  as $$ select game.verdict = 'verified' and game.details @> '{"outcome": "won"}' $$;

create function is_running(streak streaks) returns boolean
  language sql stable
  as $$ select not exists (select from games
                           where account_id = streak.account_id and mode = streak.mode and ranked
                             and id > streak.last_game and verdict <> 'pending') $$;

-- Bits are never cleared: a search for words also asks for the term 'verdict:verified'.
create function index_dump(game bigint) returns void language plpgsql as $$
begin
  insert into search_terms as t
  select distinct on (1) left(word, 64), game / 4096, game_bit(game)
  from game_records, unnest(words_of(dump)) word where game_id = game
  on conflict (term, block) do update set games = t.games | excluded.games;
end $$;

-- Here and below, `sign` is 1 to add the games and -1 to take them away.
create function index_facts(list games[], sign integer) returns void language plpgsql as $$
begin
  insert into search_terms as t
  select lower(term collate "C"), g.id / 4096, bit_or(game_bit(g.id))
  from unnest(list) g,
       unnest(array['state:ended', 'player:' || g.account_id, 'mode:' || g.mode]
              || case when g.verdict = 'verified' then array[
                   'verdict:verified', 'killer:' || (g.details ->> 'killer'),
                   'place:' || (g.details ->> 'place'), 'outcome:' || (g.details ->> 'outcome')]
                 end) term
  where term is not null group by 1, 2
  on conflict (term, block) do update
  set games = case sign when 1 then t.games | excluded.games else t.games & ~excluded.games end;
end $$;

create function tally_players(list games[], sign integer) returns void language plpgsql as $$
begin
  insert into player_tallies as t
  select account_id, mode, sum(sign), sum(counted * (outcome = 'won')::integer),
         sum(counted * (outcome = 'died')::integer), sum(counted * (outcome = 'quit')::integer),
         sum(counted * turns), sum(counted * play_seconds)
  from (select *, sign * (verdict = 'verified')::integer as counted,
               coalesce(details ->> 'outcome', '') as outcome
        from unnest(list) where ranked) g
  group by 1, 2
  on conflict (account_id, mode) do update
  set games = t.games + excluded.games, wins = t.wins + excluded.wins,
      deaths = t.deaths + excluded.deaths, given_up = t.given_up + excluded.given_up,
      turns = t.turns + excluded.turns, play_seconds = t.play_seconds + excluded.play_seconds;
end $$;

-- `is_flipped` says that the games were counted before their account's bot flag changed.
create function tally_games(list games[], sign integer, is_flipped boolean) returns void
language plpgsql as $$
begin
  insert into tallies as t
  select facet, a.is_bot <> is_flipped, g.mode, f.name, f.killer, sum(sign),
         sign * count(*) filter (where d.outcome = 'won'),
         sign * count(*) filter (where d.outcome = 'died')
  from unnest(list) g join accounts a on a.id = g.account_id,
       jsonb_to_record(g.details)
         d (outcome text, killer text, place text, background text, people text),
       lateral (values ('version', g.version, ''), ('depth', g.depth::text, ''),
                       ('background', d.background, ''), ('people', d.people, ''),
                       ('place', d.place, ''), ('killer', d.killer, ''), ('mode', g.mode, ''),
                       ('haunt', d.place, nullif(d.killer, ''))) f (facet, name, killer)
  where g.ranked and g.verdict = 'verified' and f.name <> '' and f.killer is not null
  group by 1, 2, 3, 4, 5
  on conflict (facet, by_bot, mode, name, killer) do update
  set games = t.games + excluded.games, wins = t.wins + excluded.wins,
      deaths = t.deaths + excluded.deaths;
end $$;

create type entrant as (
  game_id bigint, account_id bigint, ranking ranking, standing bigint, ended_at timestamptz,
  outcome text, mode text, background text, people text, ruleset text, version text);

create function enter(list entrant[]) returns void language plpgsql as $$
begin
  with entrants as (
    select game_id, standing, floor(date_part('epoch', ended_at))::bigint as ended_at, ranking,
           is_bot as by_bot, coalesce(outcome, '') as outcome, mode,
           coalesce(background, '') as background, coalesce(people, '') as people,
           coalesce(ruleset, '') as ruleset, coalesce(version, '') as version
    from unnest(list) join accounts on id = account_id
  ), groups as (
    insert into board_groups as b
      (ranking, by_bot, mode, background, people, ruleset, version, entries, earliest, latest)
    select ranking, by_bot, mode, background, people, ruleset, version,
           count(*), min(ended_at), max(ended_at)
    from entrants group by 1, 2, 3, 4, 5, 6, 7
    on conflict (ranking, by_bot, mode, background, people, ruleset, version) do update
    set entries = b.entries + excluded.entries, earliest = least(b.earliest, excluded.earliest),
        latest = greatest(b.latest, excluded.latest)
    returning *
  )
  -- A full join is always hashed or merged, however few rows the planner expects.
  insert into board_entries
  select game_id, standing, ended_at, id, ranking, by_bot, mode, outcome
  from entrants full join groups using (ranking, by_bot, mode, background, people, ruleset, version);
end $$;

-- Finds the streaks anew, between the nearest games on each side that are not verified wins.
create function mend_streaks(player bigint, of_mode text, low bigint, high bigint)
returns setof entrant language plpgsql as $$
begin
  low := coalesce((select id from games g
                   where account_id = player and mode = of_mode and ranked and id < low
                     and is_win(g) is not true order by id desc limit 1), 0);
  high := coalesce((select id from games g
                    where account_id = player and mode = of_mode and ranked and id > high
                      and is_win(g) is not true order by id limit 1), 9223372036854775807);
  with gone as (
    delete from streaks
    where account_id = player and mode = of_mode and last_game between low and high
    returning last_game)
  delete from board_entries where ranking = 'streak' and game_id = any (array(table gone));
  return query
  with runs as (
    select min(id) as first_game, max(id) as last_game, count(*) as length,
           (array_agg(ended_at order by id desc))[1] as ended_at,
           case when min(background) = max(background) then min(background) end as background,
           case when min(people) = max(people) then min(people) end as people,
           case when min(ruleset) = max(ruleset) then min(ruleset) end as ruleset,
           case when min(version) = max(version) then min(version) end as version
    from (select id, ended_at, ruleset, version, is_win(g) as won,
                 details ->> 'background' as background, details ->> 'people' as people,
                 count(*) filter (where is_win(g) is not true) over (order by id) as breaks
          from games g
          where account_id = player and mode = of_mode and ranked and id between low and high) g
    where won group by breaks
  ), stored as (
    insert into streaks select last_game, first_game, player, length, of_mode from runs
  )
  select last_game, player, 'streak'::ranking, -length, ended_at, 'won', of_mode,
         background, people, ruleset, version
  from runs where length > 1;
end $$;

-- Puts what games are now in the place of what they were. One transaction does so at a time, and
-- so sees all that the others did. The settings make plans that suit tables of any size.
create function relist(were games[], are games[], is_flipped boolean) returns void
language plpgsql set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
begin
  perform pg_advisory_xact_lock(hashtext('gloam boards'));
  if not is_flipped then
    perform index_facts(were, -1), tally_players(were, -1);
    perform index_facts(are, 1), tally_players(are, 1);
  end if;
  perform tally_games(were, -1, is_flipped), tally_games(are, 1, false);
  delete from board_entries where game_id = any (array(select id from unnest(were)));
  perform enter(array(
    select (id, account_id, ranking, standing, ended_at, details ->> 'outcome', mode,
            details ->> 'background', details ->> 'people', ruleset, version)::entrant
    from unnest(are),
         lateral (values ('score'::ranking, -score), ('turns', turns), ('time', play_seconds))
           r (ranking, standing)
    where ranked and verdict = 'verified' and (ranking = 'score' or details ->> 'outcome' = 'won')));
  perform enter(array(
    select streak
    from (select account_id, mode, min(id) as low, max(id) as high
          from unnest(were || are) where ranked group by 1, 2) changed,
         mend_streaks(account_id, mode, low, high) streak));
end $$;

create function relist_changed_games() returns trigger language plpgsql as $$
declare
  were games[] := '{}';
  are games[] := array(select g::games from new_games g where verdict <> 'pending');
begin
  if tg_op = 'UPDATE' then
    were := array(select g::games from old_games g where verdict <> 'pending');
  end if;
  if were <> are then
    perform relist(were, are, false);
    perform index_dump(id) from unnest(are) where verdict = 'verified';
  end if;
  return null;
end $$;
create trigger games_added after insert on games referencing new table as new_games
  execute function relist_changed_games();
create trigger games_changed after update on games
  referencing old table as old_games new table as new_games
  execute function relist_changed_games();

create function relist_account() returns trigger language plpgsql as $$
declare
  list games[];
begin
  -- Before the games are read, so that no verdict comes between.
  perform pg_advisory_xact_lock(hashtext('gloam boards'));
  list := array(select g from games g where account_id = new.id and ranked and verdict = 'verified');
  perform relist(list, list, true);
  return null;
end $$;
create trigger bot_flag_changed after update of is_bot on accounts
  for each row when (old.is_bot <> new.is_bot) execute function relist_account();

select relist('{}', array_agg(g), false) from games g where verdict <> 'pending' group by account_id;
select index_dump(id) from games where verdict = 'verified';
