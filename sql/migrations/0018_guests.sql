-- Other people's games, which this server only hosts. A row outlasts its entry in the settings, so
-- that boards and logs do.
create table guest_games (
  name text primary key,
  title text not null,
  -- xlogfile, crawl, or empty if it reports no results.
  results_format text not null,
  has_options boolean not null,
  default_options bytea not null,
  log_length bigint not null default 0,
  -- A copy of the files that its players share, for a node that has none.
  shared_files bytea
);

create table guest_options (
  account_id bigint not null references accounts,
  game text not null references guest_games,
  contents bytea not null,
  primary key (account_id, game)
);

-- A player's folder as their last sitting left it, as a tar archive under zstd.
create table guest_folders (
  account_id bigint not null references accounts,
  game text not null references guest_games,
  archive bytea not null,
  stored_at timestamptz not null default now(),
  primary key (account_id, game)
);

-- One run of a guest game's program. Until it ends it has the player's folder to itself.
create table guest_sittings (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  game text not null references guest_games,
  -- Fences its writes. It is random, because ids are used again after a restore.
  token text not null default gen_random_uuid(),
  node_id bigint,
  started_at timestamptz not null default now(),
  ended_at timestamptz,
  -- The name of the ttyrec that it was on another server.
  imported_as text,
  unique (account_id, game, imported_as)
);
create unique index guest_sittings_open on guest_sittings (account_id, game) where ended_at is null;
create index guest_sittings_by_account on guest_sittings (account_id, started_at);

-- What an open sitting shows, for other nodes and the site. Its node writes it again and again.
create unlogged table guest_screens (
  sitting_id bigint primary key,
  version bigint not null,
  screen bytea not null,
  is_attended boolean not null,
  moved_at timestamptz not null
);

-- A recording, in pieces that can each be played alone.
create table guest_reels (
  sitting_id bigint not null references guest_sittings,
  number integer not null,
  frame_count integer not null,
  frames bytea not null,
  primary key (sitting_id, number)
);

-- An imported recording as it came, in zstd frames. Its reels are made when it is first played.
create table guest_ttyrecs (
  sitting_id bigint not null references guest_sittings,
  number integer not null,
  bytes bytea not null,
  primary key (sitting_id, number)
);

-- A line of a game's own log. Nothing has checked what it says.
create table guest_results (
  id bigint generated always as identity primary key,
  game text not null references guest_games,
  first_byte bigint not null,
  line bytea not null,
  digest bytea not null,
  -- Null if an imported line names nobody who has an account.
  account_id bigint references accounts,
  player text not null,
  version text not null,
  character text not null,
  place text not null,
  fate text not null,
  score bigint not null,
  turns bigint not null,
  is_win boolean not null,
  -- Not in a mode in which one cannot die.
  is_scored boolean not null,
  started_at timestamptz not null,
  ended_at timestamptz not null,
  dump bytea,
  unique (game, first_byte),
  unique (game, digest)
);
create index guest_results_by_score on guest_results (game, score desc, id) where is_scored;
create index guest_results_by_end on guest_results (game, ended_at desc, id desc);
create index guest_results_by_account on guest_results (account_id, ended_at desc, id desc);

create view listed_guest_results as
  select r.id, r.game, g.title, r.account_id, r.player, r.version, r.character, r.place, r.fate,
         r.score, r.turns, r.is_win, r.is_scored, r.ended_at, r.dump is not null as has_dump,
         floor(extract(epoch from r.started_at))::bigint as started,
         floor(extract(epoch from r.ended_at))::bigint as ended
  from guest_results r join guest_games g on g.name = r.game;

create view guest_recordings as
  select s.id, s.account_id, a.name as player, s.game, g.title, s.started_at,
         floor(extract(epoch from s.started_at))::bigint as started,
         floor(extract(epoch from s.ended_at))::bigint as ended,
         s.imported_as is not null as is_imported, a.refuses_watchers as is_private
  from guest_sittings s
  join accounts a on a.id = s.account_id
  join guest_games g on g.name = s.game
  where exists (select from guest_reels where sitting_id = s.id)
     or exists (select from guest_ttyrecs where sitting_id = s.id);

-- Among live games a sitting goes by its id made negative.
create view guests_in_play as
  select -s.id as id, s.account_id, a.name as player, s.game, s.node_id, s.started_at, v.moved_at,
         jsonb_build_object('background', g.title, 'place', g.title) as status,
         greatest(floor(date_part('epoch', now() - v.moved_at))::bigint, 0) as idle_seconds,
         not a.refuses_watchers and not a.is_deleted and a.ban_reason = '' as is_watchable
  from guest_screens v
  join guest_sittings s on s.id = v.sitting_id
  join guest_games g on g.name = s.game
  join accounts a on a.id = s.account_id
  where v.is_attended and s.ended_at is null;

alter view held_games rename to own_held_games;
create view held_games as
  table own_held_games
  union all
  select id, player, node_id, status, false, idle_seconds from guests_in_play;

alter view games_on_show rename to own_games_on_show;
create view games_on_show as
  table own_games_on_show
  union all
  select id, account_id, player, game, status, moved_at, idle_seconds, -idle_seconds, 0, ''
  from guests_in_play
  where is_watchable and node_id in (select id from live_nodes);
