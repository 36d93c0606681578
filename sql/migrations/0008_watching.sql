-- The one rule for whether an unfinished game may be shown to a stranger, in any form.
create view watchable_games as
  select g.id, g.account_id, a.name as player, g.mode
  from games g
  join accounts a on a.id = g.account_id
  where not a.refuses_watchers and not a.is_deleted and a.ban_reason = '';

-- So that every node can tell how long a game has been idle.
alter table game_progress add column moved_at timestamptz not null default now();

create function note_move() returns trigger language plpgsql as $$
begin
  new.moved_at = now();
  return new;
end $$;

create trigger game_moved before update on game_progress
  for each row when (new.shown_events > old.shown_events) execute function note_move();

-- The watchable games whose player is there.
create view games_on_show as
  select w.*, p.status, p.moved_at, idle.seconds as idle_seconds,
         case when p.status ->> 'danger' ~ '^[0-9]{1,9}$'
              then least((p.status ->> 'danger')::integer, 100) else 0 end - idle.seconds as drama
  from leases l
  join watchable_games w on w.id = l.game_id
  join game_progress p on p.game_id = l.game_id,
  lateral (select greatest(floor(date_part('epoch', now() - p.moved_at))::bigint, 0) as seconds) idle
  where l.node_id in (select id from live_nodes);
