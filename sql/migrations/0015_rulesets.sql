-- The last row names the ruleset that new games begin under.
create table ruleset_choices (
  id bigint generated always as identity primary key,
  ruleset text not null,
  chosen_at timestamptz not null default now()
);

create index games_by_ruleset on games (ruleset, id);

-- Those that must be kept: of the current ruleset, and of any that a game or an open tournament has.
create view engines_in_use as
  select id from engines e
  where ruleset = (select ruleset from ruleset_choices order by id desc limit 1)
     or id = (select max(id) from engines)
     or exists (select from games where ruleset = e.ruleset)
     or exists (select from tournaments
                where closed_at is null and position(e.ruleset in rules_text) > 0);
