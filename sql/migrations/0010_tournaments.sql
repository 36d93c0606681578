alter table accounts add column is_organiser boolean not null default false;

-- An index of what the ledger says. Whoever adds an entry that is no game's locks the row first.
create table tournaments (
  id bigint generated always as identity primary key,
  name text not null unique,
  organiser text not null,
  rules_text text not null,
  starts_at timestamptz not null,
  ends_at timestamptz not null,
  shares_seed boolean not null,
  -- In lower case.
  commentators text[] not null,
  -- Null unless its withheld screens are open to all, this late.
  screen_delay_seconds integer,
  secret_commitment text not null,
  -- When the ledger had the entries open, close and reveal.
  opened_at timestamptz,
  stopped_at timestamptz,
  closed_at timestamptz,
  entrants bigint not null default 0,
  standings text not null default '',
  -- What `tournament_edition` gave before the standings were worked out.
  edition text not null default ''
);

-- Apart, so that no listing can select a secret by accident.
create table tournament_secrets (
  tournament_id bigint primary key references tournaments,
  secret bytea not null
);

alter table games add column tournament_id bigint references tournaments;
create index games_by_tournament on games (tournament_id, id) where tournament_id is not null;
create index games_pending_in_tournament on games (tournament_id)
  where tournament_id is not null and verdict = 'pending';

create function phase_of(tournament tournaments) returns text
  language sql stable
  as $$ select case when tournament.closed_at is not null then 'closed'
                    when tournament.stopped_at is not null or tournament.ends_at <= now() then 'closing'
                    when tournament.starts_at <= now() then 'running'
                    else 'upcoming' end $$;

create view tournament_summaries as
  select id, name, organiser, rules_text, phase_of(t) as phase, secret_commitment, entrants,
         ends_at, closed_at, floor(extract(epoch from stopped_at))::bigint as stopped_at,
         (select fields ->> 'secret' from ledger
          where tournament = t.name and kind = 'reveal' and t.closed_at is not null
          order by index desc limit 1) as revealed_secret
  from tournaments t;

-- It changes whenever the standings may have: with an entry, or a verdict.
create function tournament_edition(tournament tournaments) returns text
  language sql stable
  as $$ select concat((select max(index) from ledger
                       where ledger.tournament = $1.name and kind <> 'standings'), ' ',
                      (select count(*) from games
                       where tournament_id = $1.id and verdict = 'pending')) $$;

-- Whether a game shares a seed that is still secret, so that whatever tells of its dungeon is too.
create function withheld(game games) returns boolean
  language sql stable
  as $$ select game.tournament_id is not null
           and exists (select from tournaments
                       where id = game.tournament_id and shares_seed and closed_at is null) $$;

create or replace function revealed(game games) returns boolean
  language sql stable
  as $$ select game.ended_at is not null and not withheld(game) $$;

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
         g.verdict, g.verdict_reason, withheld(g) as withheld
  from games g
  join accounts a on a.id = g.account_id
  left join leases l on l.game_id = g.id
  left join game_progress p on p.game_id = g.id;
