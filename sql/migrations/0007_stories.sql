-- What the playing engine claimed, until the verifier puts its own findings in their place.
create table milestones (
  game_id bigint not null references games,
  number integer not null,
  kind text not null,
  text text not null,
  turn bigint not null,
  event bigint not null,
  reached_at timestamptz not null default now(),
  primary key (game_id, number)
);

-- What the verifier saw of a game. Both are compressed, and the map is null if the rules draw none.
create table game_stories (
  game_id bigint primary key references games,
  samples bytea not null,
  map bytea
);

-- A feed is its lines end to end. They are ASCII, and each has its line feed. There is no foreign
-- key, so that whoever holds a feed's lock waits for no other.
create table feed_lines (
  feed text not null check (feed in ('xlogfile', 'livelog')),
  first_byte bigint not null,
  game_id bigint not null,
  -- Among the game's lines in this feed.
  number integer not null,
  line text not null,
  primary key (feed, first_byte),
  unique (game_id, feed, number)
);

create function feed_length(of_feed text) returns bigint
  language sql stable
  return coalesce((select first_byte + octet_length(line) from feed_lines
                   where feed = of_feed order by first_byte desc limit 1), 0);

-- Appends those of the lines that the feed lacks. The lock lasts until the commit, so lines become
-- visible in the order of their offsets, and a rollback leaves no gap.
create function append_to_feed(to_feed text, game_ids bigint[], numbers integer[], lines text[])
  returns void language plpgsql as $$
declare
  length_before bigint;
begin
  perform pg_advisory_xact_lock(hashtext('gloam feed'), hashtext(to_feed));
  length_before := feed_length(to_feed);
  insert into feed_lines (feed, first_byte, game_id, number, line)
  select to_feed,
         length_before + sum(octet_length(due.line)) over (order by place) - octet_length(due.line),
         due.game_id, due.number, due.line
  from unnest(game_ids, numbers, lines) with ordinality as due (game_id, number, line, place)
  where not exists (select from feed_lines f
                    where (f.game_id, f.feed, f.number) = (due.game_id, to_feed, due.number));
end $$;
