-- The lantern that a game's dead character has left, for other players to find.
create table lanterns (
  game_id bigint primary key references games,
  account_id bigint not null references accounts,
  last_words text not null default '',
  -- The game that carried it home, which lit a window.
  carried_by bigint references games,
  lit_at timestamptz
);
create index lanterns_by_account on lanterns (account_id);
create index lanterns_by_carrier on lanterns (carried_by) where carried_by is not null;
create index lanterns_by_lighting on lanterns (lit_at) where lit_at is not null;

-- A lantern names its player, so it is shown only while they are willing and in good standing.
create view public_lanterns as
  select l.*, a.name as player, g.version, g.depth, g.details, g.ended_at
  from lanterns l
  join games g on g.id = l.game_id
  join accounts a on a.id = l.account_id
  where g.ranked and g.verdict = 'verified'
    and not a.is_deleted and not a.refuses_watchers and not a.is_bot and a.ban_reason = '';

create view lit_windows as
  select l.game_id, l.account_id, l.player, l.depth, l.last_words, l.carried_by, l.lit_at,
         case when not a.refuses_watchers then a.name else '' end as carrier
  from public_lanterns l
  join games g on g.id = l.carried_by
  join accounts a on a.id = g.account_id
  where g.verdict = 'verified';
