-- The public ledger. An entry never changes.
create table ledger (
  index bigint primary key,
  time bigint not null,
  kind text not null,
  fields jsonb not null,
  previous bytea not null,
  public_key bytea not null,
  signature bytea not null,
  tournament text generated always as (fields ->> 'tournament') stored,
  game_id bigint generated always as ((fields ->> 'game')::bigint) stored
);
create index ledger_by_tournament on ledger (tournament, index) where tournament is not null;
create index ledger_by_game on ledger (game_id) where game_id is not null;
create index ledger_keys on ledger (index) where kind = 'key';

create function refuse_ledger_change() returns trigger language plpgsql as $$
begin
  raise exception 'an entry in the ledger never changes';
end $$;
create trigger ledger_only_grows before update or delete or truncate on ledger
  execute function refuse_ledger_change();
