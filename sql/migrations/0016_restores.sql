-- Attempts at a backup, by hand or by the schedule. The failure is empty for a success.
create table backups (
  made_at timestamptz not null default now(),
  bytes bigint not null default 0,
  failure text not null default '',
  is_scheduled boolean not null default false
);

-- It was unfinished in a backup that was restored, so some of its keys may have been taken back.
alter table games add column restored boolean not null default false;

create or replace view game_summaries as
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
         g.verdict, g.verdict_reason, withheld(g) as withheld, g.restored
  from games g
  join accounts a on a.id = g.account_id
  left join leases l on l.game_id = g.id
  left join game_progress p on p.game_id = g.id;

-- Practice games that have outlived their retention, so that their addresses can say so.
create table removed_games (
  id bigint primary key
);

create index games_of_practice on games (ended_at) where slot = 'practice' and verdict <> 'pending';

-- Such a game is in no feed and on no board, and a fork has its own copy of the seed and the keys.
create function remove_practice_games(ended_before timestamptz, most integer) returns integer
language plpgsql as $$
declare
  list games[] := array(select g from games g
                        where slot = 'practice' and verdict <> 'pending' and ended_at < ended_before
                          and not ranked and tournament_id is null
                        order by ended_at limit most for update skip locked);
  ids bigint[] := array(select id from unnest(list));
  command text;
begin
  if cardinality(ids) = 0 then
    return 0;
  end if;
  for command in
    select format('delete from %s where %I = any ($1)', conrelid::regclass, attname)
    from pg_constraint join pg_attribute on (attrelid, attnum) = (conrelid, conkey[1])
    where confrelid = 'games'::regclass and conrelid <> confrelid and confdeltype = 'a'
  loop
    execute command using ids;
  end loop;
  delete from games where id = any (ids);
  insert into removed_games select unnest(ids);
  perform relist(list, '{}', false);
  return cardinality(ids);
end $$;
