-- The queues and places that a node's clients wait long for or are refused, and who has most of each.
alter table node_reports add column saturated jsonb not null default '[]';

-- For practice games that have a verdict. Such a game is in no feed and on no board, and a fork has
-- its own copy of the seed and the keys.
create function remove_games(list games[]) returns integer
language plpgsql as $$
declare
  ids bigint[] := array(select id from unnest(list));
  command text;
begin
  if cardinality(ids) = 0 then
    return 0;
  end if;
  for command in
    select format('delete from %s where %I = any ($1)', conrelid::regclass, attname)
    from pg_constraint join pg_attribute on (attrelid, attnum) = (conrelid, conkey[1])
    where confrelid = 'games'::regclass and conrelid <> confrelid and confdeltype = 'a'
  loop
    execute command using ids;
  end loop;
  delete from games where id = any (ids);
  insert into removed_games select unnest(ids);
  perform relist(list, '{}', false);
  return cardinality(ids);
end $$;

create or replace function remove_practice_games(ended_before timestamptz, most integer)
  returns integer
language plpgsql as $$
begin
  return remove_games(array(
    select g from games g
    where slot = 'practice' and verdict <> 'pending' and ended_at < ended_before
      and not ranked and tournament_id is null
    order by ended_at limit most for update skip locked));
end $$;
