-- The games besides the main one under which new games begin: other engines, and recorded guests.
-- A guest's engine is stored only once a game or a tournament needs it.
create table offered_games (
  name text primary key,
  ruleset text not null,
  hello jsonb not null,
  is_guest boolean not null
);

create or replace view engines_in_use as
  select id from engines e
  where ruleset in (select ruleset from current_engines)
     or ruleset in (select ruleset from offered_games)
     or exists (select from games where ruleset = e.ruleset)
     or exists (select from tournaments where closed_at is null and position(e.ruleset in rules_text) > 0);

-- A guest game's milestone, as a line of that game's own livelog.
create table milestone_lines (
  game_id bigint not null references games,
  number integer not null,
  line text not null,
  primary key (game_id, number)
);

alter table feed_lines drop constraint feed_lines_feed_check;

create or replace view feed_lengths as
  select feed, feed_length(feed) as length
  from (select unnest(array['xlogfile', 'livelog', 'nethack.xlogfile']) as feed
        union all select 'guests/' || name || '/livelog' from guest_games) feeds
  union all select 'guests/' || name, log_length from guest_games;

-- Junethack refuses a field that it does not know, and all of NetHack's scoreboards skip tabs at the
-- end of a line.
create or replace function padded_line(of_feed text, at_byte bigint, line bytea) returns bytea
language sql stable as $$
  select coalesce(
    (select overlay(line placing convert_to(
              case when of_feed = 'nethack.xlogfile' then repeat(E'\t', width::integer + 1)
                   else case when position('\x09'::bytea in line) > 0 then E'\t' else ':' end
                        || 'restore=' || repeat(' ', width::integer) end,
              'UTF8') from octet_length(line) for 0)
     from feed_breaks where (feed, first_byte) = (of_feed, at_byte)),
    line)
$$;
