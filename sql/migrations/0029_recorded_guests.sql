-- A guest game that cannot be verified, through no fault of the server's records, is `reported`.
alter table games
  drop constraint games_verdict_check,
  add constraint games_verdict_check
    check (verdict in ('pending', 'verified', 'rejected', 'reported')) not valid;

-- The recorded game that left the folder, or 0 if its player has put it aside. With neither, a save
-- in it is played without recording.
alter table guest_folders add column game_id bigint;

-- The recorded game that gave the line. It is not a reference, since a line outlasts its game.
alter table guest_results add column game_id bigint;

create or replace view listed_guest_results as
  select r.id, r.game, g.title, r.account_id, r.player, r.version, r.character, r.place, r.fate,
         r.score, r.turns, r.is_win, r.is_scored, r.ended_at, r.dump is not null as has_dump,
         floor(extract(epoch from r.started_at))::bigint as started,
         floor(extract(epoch from r.ended_at))::bigint as ended,
         r.game_id,
         exists (select from games where id = r.game_id and ranked and verdict = 'verified')
           as is_verified
  from guest_results r join guest_games g on g.name = r.game;
