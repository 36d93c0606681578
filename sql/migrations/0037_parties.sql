-- A member's place in a party's game. The game's own account is that of seat 0.
--
-- Each seat has a lease of its own, under the game's: a login takes the seat by raising its token.
-- `writes` numbers that holder's appends, so that repeating one changes nothing.
create table seats (
  game_id bigint not null references games,
  seat integer not null,
  account_id bigint not null references accounts,
  token bigint not null default 0,
  node_id bigint,
  writes bigint not null default 0,
  primary key (game_id, seat),
  unique (account_id, game_id)
) with (fillfactor = 50);

-- A player who is waiting for a party to gather. The row lapses unless it is renewed.
create table party_invitations (
  account_id bigint primary key references accounts,
  mode text not null,
  -- All the members' ids, in ascending order.
  members bigint[] not null,
  clock text not null,
  seed_text text not null,
  renewed_at timestamptz not null default now()
);
create index party_invitations_by_member on party_invitations using gin (members);

-- Adds the events at the end of the log, wherever that now is, and returns the log from
-- `known_events` on. Exact events are added only if nothing has come before them.
create function append_for_seat(game bigint, game_token bigint, place integer, seat_token bigint,
                                write_number bigint, known_events integer, added_count integer,
                                added bytea, is_exact boolean,
                                out is_held boolean, out news bytea, out ended_log bytea)
language plpgsql as $$
declare
  lease leases;
  sitting seats;
begin
  -- This lock puts the seats' appends in order, and waits for a takeover.
  select * into lease from leases where game_id = game for update;
  select * into sitting from seats where (game_id, seat, token) = (game, place, seat_token);
  is_held := sitting.game_id is not null and coalesce(lease.token, game_token) = game_token;
  if not is_held then
    return;
  elsif lease.game_id is null then
    select packed_log into ended_log from game_records where game_id = game;
    return;
  end if;
  if added_count > 0 and sitting.writes < write_number
     and (not is_exact or lease.event_count = known_events) then
    insert into log_chunks values (game, lease.event_count, added);
    update leases set event_count = event_count + added_count, node_id = sitting.node_id
    where game_id = game;
    update seats set writes = write_number where (game_id, seat) = (game, place);
    perform pg_notify('gloam_nodes', format('g%s %s', game, lease.event_count + added_count))
    where exists (select from seats where game_id = game and node_id <> sitting.node_id);
  end if;
  select string_agg(events, '' order by first_event) into news
  from log_chunks where game_id = game and first_event >= known_events;
end $$;

-- One member's wish for privacy covers the whole game.
create view private_parties as
  select distinct game_id from seats join accounts a on a.id = account_id where a.refuses_watchers;

create or replace function revealed(game games) returns boolean language sql stable as $$
  select game.ended_at is not null and not withheld(game)
         and not exists (select from erased_accounts where account_id = game.account_id)
         and not exists (select from seats join erased_accounts using (account_id)
                         where game_id = game.id)
$$;

create or replace view game_summaries as
  select g.id, g.account_id, a.name as player, a.is_bot as by_bot,
         a.refuses_watchers or exists (select from private_parties where game_id = g.id)
           as refuses_watchers,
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
         g.verdict, g.verdict_reason, withheld(g) as withheld, g.restored,
         (select string_agg(m.name, ' ' order by seat)
          from seats join accounts m on m.id = seats.account_id where game_id = g.id) as members
  from games g
  join accounts a on a.id = g.account_id
  left join leases l on l.game_id = g.id
  left join game_progress p on p.game_id = g.id;

create or replace view watchable_games as
  select g.id, g.account_id, a.name as player, g.mode,
         case when g.tournament_id is not null then screen_delay(g) end as delay_seconds
  from games g
  join accounts a on a.id = g.account_id
  where not a.refuses_watchers and not a.is_deleted and a.ban_reason = ''
    and not exists (select from seats join accounts m on m.id = seats.account_id
                    where game_id = g.id and (m.refuses_watchers or m.is_deleted or m.ban_reason <> ''))
    and (g.tournament_id is null or may_see(g, null) or screen_delay(g) is not null);

-- A party's game is in each member's list and record.
create or replace function index_facts(list games[], sign integer) returns void language plpgsql as $$
begin
  insert into search_terms as t
  select lower(term collate "C"), g.id / 4096, bit_or(game_bit(g.id))
  from unnest(list) g,
       unnest(array['state:ended', 'player:' || g.account_id, 'mode:' || g.mode]
              || array(select 'player:' || account_id from seats where game_id = g.id)
              || case when g.verdict = 'verified' then array[
                   'verdict:verified', 'killer:' || (g.details ->> 'killer'),
                   'place:' || (g.details ->> 'place'), 'outcome:' || (g.details ->> 'outcome')]
                 end) term
  where term is not null group by 1, 2
  on conflict (term, block) do update
  set games = case sign when 1 then t.games | excluded.games else t.games & ~excluded.games end;
end $$;

create or replace function tally_players(list games[], sign integer) returns void language plpgsql as $$
begin
  insert into player_tallies as t
  select coalesce(seats.account_id, g.account_id), mode, sum(sign),
         sum(counted * (outcome = 'won')::integer),
         sum(counted * (outcome = 'died')::integer), sum(counted * (outcome = 'quit')::integer),
         sum(counted * turns), sum(counted * play_seconds)
  from (select *, sign * (verdict = 'verified')::integer as counted,
               coalesce(details ->> 'outcome', '') as outcome
        from unnest(list) where ranked) g
  left join seats on game_id = g.id
  group by 1, 2
  on conflict (account_id, mode) do update
  set games = t.games + excluded.games, wins = t.wins + excluded.wins,
      deaths = t.deaths + excluded.deaths, given_up = t.given_up + excluded.given_up,
      turns = t.turns + excluded.turns, play_seconds = t.play_seconds + excluded.play_seconds;
end $$;

create function best_game_of(player bigint, of_mode text) returns table (id bigint, score bigint)
language sql stable as $$
  (select id, score from games
   where account_id = player and mode = of_mode and ranked and verdict = 'verified'
   order by score desc, id limit 1)
  union all
  (select id, score from seats s join games on id = game_id
   where s.account_id = player and mode = of_mode and ranked and verdict = 'verified'
   order by score desc, id limit 1)
  order by score desc, id limit 1
$$;

create function is_practice_slot(slot text) returns boolean language sql immutable as $$
  select slot = 'practice' or slot like 'party:%:practice'
$$;

drop index games_of_practice;
create index games_of_practice on games (ended_at)
  where is_practice_slot(slot) and verdict <> 'pending';

create or replace function remove_practice_games(ended_before timestamptz, most integer)
  returns integer
language plpgsql as $$
begin
  return remove_games(array(
    select g from games g
    where is_practice_slot(slot) and verdict <> 'pending' and ended_at < ended_before
      and not ranked and tournament_id is null
    order by ended_at limit most for update skip locked));
end $$;

-- The seats go last, because they say in whose lists a game is.
create or replace function remove_games(list games[]) returns integer
language plpgsql as $$
declare
  ids bigint[] := array(select id from unnest(list));
  command text;
begin
  if cardinality(ids) = 0 then
    return 0;
  end if;
  for command in
    select format('delete from %s where %I = any ($1)', conrelid::regclass, attname)
    from pg_constraint join pg_attribute on (attrelid, attnum) = (conrelid, conkey[1])
    where confrelid = 'games'::regclass and conrelid not in (confrelid, 'seats'::regclass)
      and confdeltype = 'a'
  loop
    execute command using ids;
  end loop;
  perform relist(list, '{}', false);
  delete from seats where game_id = any (ids);
  delete from games where id = any (ids);
  insert into removed_games select unnest(ids);
  return cardinality(ids);
end $$;
