-- A game that replays, but that moderation has taken off the boards, is `struck`.
alter table games drop constraint games_verdict_check,
  add constraint games_verdict_check
    check (verdict in ('pending', 'verified', 'rejected', 'reported', 'struck')) not valid;

drop index ledger_disqualifications;
create index ledger_disqualifications on ledger (tournament, index)
  where kind in ('disqualify', 'requalify');

-- The reason, or null if the account is not disqualified from the tournament.
create function disqualification_of(tournament bigint, account bigint) returns text
language sql stable as $$
  select case when kind = 'disqualify' then fields ->> 'reason' end from ledger
  where tournament = (select name from tournaments where id = $1)
    and kind in ('disqualify', 'requalify') and lower(fields ->> 'player') = any (names_of($2))
  order by index desc limit 1
$$;

create or replace function may_see(game games, account bigint) returns boolean language sql stable as $$
  select not withheld($1) or $1.account_id is not distinct from $2
         or coalesce((select bool_and(ended_at is not null)
                             and disqualification_of($1.tournament_id, $2) is null
                      from games where tournament_id = $1.tournament_id and account_id = $2
                      having count(*) > 0),
                     exists (select from tournaments
                             where id = $1.tournament_id and commentators && names_of($2)))
$$;

-- A moderator's reason may name a player whose name has since been hidden.
create function without_hidden_names(said text) returns text language plpgsql stable as $$
declare hidden record;
begin
  for hidden in select f.name as former, a.name from former_names f join accounts a on a.id = f.account_id
                where f.is_hidden and position(lower(f.name) in lower(said)) > 0 loop
    said := regexp_replace(said, '(?<![[:alnum:]])' || hidden.former || '(?![[:alnum:]])', hidden.name, 'gi');
  end loop;
  return said;
end $$;

-- The one rule for whether a game that replays is kept off the boards. Null if it is not.
create function why_struck(game games) returns text language sql stable as $$
  select coalesce(
    (select case when kind = 'strike' then fields ->> 'reason' end from ledger
     where game_id = $1.id and kind in ('strike', 'unstrike') order by index desc limit 1),
    case when $1.tournament_id is not null then
      'its player was disqualified: ' || disqualification_of($1.tournament_id, $1.account_id) end,
    (select 'its player was erased, so its replay can no longer be checked' from erased_accounts
     where account_id = $1.account_id))
$$;

-- So that no later check of the game undoes a strike. Setting a verdict to itself applies the rule.
create function heed_strikes() returns trigger language plpgsql as $$
declare reason text := why_struck(new);
begin
  if reason is not null or new.verdict = 'struck' then
    new.verdict := case when reason is null then 'verified' else 'struck' end;
    new.verdict_reason := without_hidden_names(coalesce(reason, ''));
  end if;
  return new;
end $$;
create trigger verdict_coming before update of verdict on games
  for each row when (new.verdict in ('verified', 'struck')) execute function heed_strikes();

update games g set verdict = verdict
where tournament_id is not null and verdict = 'verified' and why_struck(g) is not null;

-- Results of guest games that were only hosted, and so are in no ledger.
create table struck_results (
  result_id bigint primary key references guest_results
);

create or replace view listed_guest_results as
  select r.id, r.game, g.title, r.account_id, r.player, r.version, r.character, r.place, r.fate,
         r.score, r.turns, r.is_win,
         r.is_scored and not exists (select from struck_results where result_id = r.id)
           and not exists (select from games own
                           where id = r.game_id and verdict <> 'verified'
                             and why_struck(own) is not null) as is_scored,
         r.ended_at, r.dump is not null as has_dump,
         floor(extract(epoch from r.started_at))::bigint as started,
         floor(extract(epoch from r.ended_at))::bigint as ended, r.game_id,
         exists (select from games where id = r.game_id and ranked and verdict = 'verified') as is_verified
  from guest_results r join guest_games g on g.name = r.game;
