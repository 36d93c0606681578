-- Who is watching at each node and each site: a row for each, written anew every second. So
-- nothing is lost that matters if a crash or a failover empties it, and it needs no write-ahead log.
create unlogged table audiences (
  reporter bigint primary key,
  seen_at timestamptz not null default now(),
  -- Of equal length. Guests have an empty name.
  game_ids bigint[] not null,
  are_late boolean[] not null,
  names text[] not null,
  counts bigint[] not null
);

-- The games that a node holds, whether or not anybody may watch them.
create view held_games as
  select g.id, a.name as player, l.node_id, p.status,
         g.tournament_id is not null and withheld(g) as is_withheld,
         greatest(floor(date_part('epoch', now() - p.moved_at))::bigint, 0) as idle_seconds
  from leases l
  join games g on g.id = l.game_id
  join accounts a on a.id = g.account_id
  join game_progress p on p.game_id = l.game_id
  where l.node_id is not null;
