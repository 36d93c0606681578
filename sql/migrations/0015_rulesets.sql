-- Of an engine that took over its ruleset's games: the ruleset that its own hello names.
alter table engines add column built_as text;

-- The last row names the ruleset that new games begin under. Rows outlast their engines, so a node
-- that comes back with old rules is never taken for an upgrade.
create table ruleset_choices (
  id bigint generated always as identity primary key,
  ruleset text not null,
  chosen_at timestamptz not null default now()
);
insert into ruleset_choices (ruleset, chosen_at)
select ruleset, max(added_at) from engines group by ruleset order by max(id);

-- For each architecture, the engine of the latest choice that has one.
create view current_engines as
  select distinct on (architecture) id, architecture, ruleset, version
  from engines e where revoked_at is null
  order by architecture,
           (select max(id) from ruleset_choices where ruleset = e.ruleset) desc nulls last, id desc;

create index games_by_ruleset on games (ruleset, id);

-- Those that must be kept: of a current ruleset, or of one that a game or an open tournament has.
create view engines_in_use as
  select id from engines e
  where ruleset in (select ruleset from current_engines)
     or exists (select from games where ruleset = e.ruleset)
     or exists (select from tournaments
                where closed_at is null and position(e.ruleset in rules_text) > 0);

-- Each stretch of time for which a ruleset was out of the ranking.
create table retirements (
  ruleset text not null,
  reason text not null,
  retired_at timestamptz not null default clock_timestamp(),
  reinstated_at timestamptz
);
create unique index retirements_in_force on retirements (ruleset) where reinstated_at is null;

create function is_retired(name text) returns boolean
  language sql stable
  as $$ select exists (select from retirements where ruleset = $1 and reinstated_at is null) $$;

-- It would be ranked but for a retirement. `ranked` is false meanwhile, so the triggers that keep
-- the boards and tallies need know nothing of this.
alter table games add column retired boolean not null default false;

-- For a game that starts just as its ruleset is retired: one of the two waits for the other.
create function heed_retirement() returns trigger language plpgsql as $$
begin
  perform pg_advisory_xact_lock_shared(hashtext('gloam rulesets'));
  if is_retired(new.ruleset) then
    new.ranked := false;
    new.retired := true;
  end if;
  return new;
end $$;

create trigger game_starting before insert on games
  for each row when (new.ranked and new.ended_at is null) execute function heed_retirement();
