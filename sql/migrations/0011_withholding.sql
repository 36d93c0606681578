-- The one rule for who may see a game's screens, dump, milestones and facts. A guest is null.
-- A game of one's own that is unfinished outweighs being a commentator.
create function may_see(game games, account bigint) returns boolean
  language sql stable
  as $$ select not withheld($1) or $1.account_id is not distinct from $2
            or coalesce((select bool_and(g.ended_at is not null and not exists (
                                  select from ledger
                                  where tournament = t.name and kind = 'disqualify'
                                    and fields ->> 'player' = a.name))
                         from games g, tournaments t, accounts a
                         where g.tournament_id = t.id and t.id = $1.tournament_id
                           and g.account_id = a.id and a.id = $2),
                        exists (select from tournaments t, accounts a
                                where t.id = $1.tournament_id and a.id = $2
                                  and lower(a.name) = any (t.commentators))) $$;

create index ledger_disqualifications on ledger (tournament) where kind = 'disqualify';
create index games_by_entrant on games (tournament_id, account_id) where tournament_id is not null;

-- How late everybody else may see a withheld game's screens. Null if not at all, or not withheld.
create function screen_delay(game games) returns integer
  language sql stable
  as $$ select screen_delay_seconds from tournaments
        where id = $1.tournament_id and withheld($1) $$;

create or replace view watchable_games as
  select g.id, g.account_id, a.name as player, g.mode,
         case when g.tournament_id is not null then screen_delay(g) end as delay_seconds
  from games g
  join accounts a on a.id = g.account_id
  where not a.refuses_watchers and not a.is_deleted and a.ban_reason = ''
    and (g.tournament_id is null or may_see(g, null) or screen_delay(g) is not null);

-- Those with a delay whose player is there, or whose last moves have yet to be shown.
create view delayed_games as
  select g.id, t.name as tournament, coalesce(g.ended_at, p.moved_at) as moved_at
  from tournaments t
  join games g on g.tournament_id = t.id
  left join game_progress p on p.game_id = g.id
  where t.closed_at is null and t.screen_delay_seconds is not null
    and (coalesce(g.ended_at, p.moved_at) > now() - interval '1 second' * t.screen_delay_seconds
         or g.id in (select game_id from leases where node_id in (select id from live_nodes)));

-- A delayed game has no status here, because the stored one is ahead of its screens.
create or replace view games_on_show as
  select w.id, w.account_id, w.player, w.mode, p.status, p.moved_at, idle.seconds as idle_seconds,
         case when p.status ->> 'danger' ~ '^[0-9]{1,9}$'
              then least((p.status ->> 'danger')::integer, 100) else 0 end - idle.seconds as drama,
         0 as delay_seconds, '' as delayed_by
  from leases l
  join watchable_games w on w.id = l.game_id
  join game_progress p on p.game_id = l.game_id,
  lateral (select greatest(floor(date_part('epoch', now() - p.moved_at))::bigint, 0) as seconds) idle
  where l.node_id in (select id from live_nodes) and w.delay_seconds is null
  union all
  select w.id, w.account_id, w.player, w.mode, '{}', d.moved_at, idle.seconds, -idle.seconds,
         w.delay_seconds, d.tournament
  from delayed_games d
  join watchable_games w on w.id = d.id,
  lateral (select greatest(floor(date_part('epoch', now() - d.moved_at))::bigint - w.delay_seconds,
                           0) as seconds) idle
  where w.delay_seconds is not null;

-- Those whose games are in the index and the tallies in full. It changes under the boards' lock.
create table released_tournaments (
  tournament_id bigint primary key references tournaments
);

create function is_held_back(game games) returns boolean
  language sql stable
  as $$ select exists (select from tournaments
                       where id = $1.tournament_id and shares_seed
                         and id not in (table released_tournaments)) $$;

-- The games as searches and statistics may know them.
create function as_listed(list games[]) returns games[]
  language sql stable
  as $$ select array(
          select case when g.tournament_id is not null and is_held_back(g)
                      then jsonb_populate_record(
                        g, jsonb_build_object('details', g.details - array['killer', 'place']))
                      else g end
          from unnest(list) g) $$;

create or replace function relist_changed_games() returns trigger language plpgsql as $$
declare
  were games[] := '{}';
  are games[] := array(select g::games from new_games g where verdict <> 'pending');
begin
  if tg_op = 'UPDATE' then
    were := array(select g::games from old_games g where verdict <> 'pending');
  end if;
  if were <> are then
    -- Before asking what is held back, so that no release comes between.
    perform pg_advisory_xact_lock(hashtext('gloam boards'));
    perform relist(as_listed(were), as_listed(are), false);
    perform index_dump(id) from unnest(are) g
    where verdict = 'verified' and (tournament_id is null or not is_held_back(g));
  end if;
  return null;
end $$;

create or replace function relist_account() returns trigger language plpgsql as $$
declare
  list games[];
begin
  -- Before the games are read, so that no verdict comes between.
  perform pg_advisory_xact_lock(hashtext('gloam boards'));
  list := as_listed(
    array(select g from games g where account_id = new.id and ranked and verdict = 'verified'));
  perform relist(list, list, true);
  return null;
end $$;

-- A game whose verdict comes later is listed in full by its trigger.
create function list_in_full(tournament bigint) returns void language plpgsql as $$
declare
  list games[];
begin
  perform pg_advisory_xact_lock(hashtext('gloam boards'));
  list := array(select g from games g
                where tournament_id = tournament and verdict = 'verified'
                  and is_held_back(g) and not withheld(g));
  perform tally_games(as_listed(list), -1, false);
  insert into released_tournaments
  select id from tournaments where id = tournament and closed_at is not null
  on conflict do nothing;
  perform tally_games(list, 1, false), index_facts(list, 1);
  perform index_dump(id) from unnest(list);
end $$;
