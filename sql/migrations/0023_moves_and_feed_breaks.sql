-- It has a row once this database has been closed for a move. The code names the destination.
create table moves (
  code text not null,
  closed_at timestamptz not null default now()
);

-- A restore cut this feed back to `first_byte`, and up to `width` bytes after that may have been
-- served. The next line is padded by as much, so that no line ends at any of those offsets again.
create table feed_breaks (
  feed text not null,
  first_byte bigint not null,
  width bigint not null,
  primary key (feed, first_byte)
);

create view feed_lengths as
  select feed, feed_length(feed) as length from unnest(array['xlogfile', 'livelog']) as feed
  union all
  select 'guests/' || name, log_length from guest_games;

-- The line as it is stored at this offset. The padding is a further field, set apart as the others
-- are: by a tab, or in the logs of Crawl and older NetHacks by a colon.
create function padded_line(of_feed text, at_byte bigint, line bytea) returns bytea
  language sql stable
  as $$ select coalesce(
          (select overlay(line placing convert_to(
                    case when position('\x09'::bytea in line) > 0 then E'\t' else ':' end
                      || 'restore=' || repeat(' ', width::integer), 'UTF8')
                  from octet_length(line) for 0)
           from feed_breaks where (feed, first_byte) = (of_feed, at_byte)),
          line) $$;

create or replace function append_to_feed(to_feed text, game_ids bigint[], numbers integer[],
                                          lines text[])
  returns void language plpgsql as $$
declare
  length_before bigint;
begin
  perform pg_advisory_xact_lock(hashtext('gloam feed'), hashtext(to_feed));
  length_before := feed_length(to_feed);
  insert into feed_lines (feed, first_byte, game_id, number, line)
  select to_feed, length_before + sum(octet_length(line)) over (order by place) - octet_length(line),
         game_id, number, line
  from (select due.game_id, due.number, place,
               case when row_number() over (order by place) > 1 then due.line
                    else convert_from(padded_line(to_feed, length_before,
                                                  convert_to(due.line, 'UTF8')), 'UTF8') end as line
        from unnest(game_ids, numbers, lines) with ordinality as due (game_id, number, line, place)
        where not exists (select from feed_lines f
                          where (f.game_id, f.feed, f.number) = (due.game_id, to_feed, due.number))
       ) as new_lines;
end $$;
