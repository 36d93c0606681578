-- Nobody else may take a name that an account has given up, since the ledger still has it. A hidden
-- one is never shown.
create table former_names (
  name text not null,
  account_id bigint not null references accounts,
  is_hidden boolean not null default false
);
create unique index former_names_by_name on former_names (lower(name collate "C"));
create index former_names_by_account on former_names (account_id);

create function keep_former_names() returns trigger language plpgsql as $$
begin
  perform pg_advisory_xact_lock_shared(hashtext('gloam names'));
  if exists (select from former_names
             where lower(name collate "C") = lower(new.name collate "C") and account_id <> new.id) then
    return null;
  end if;
  return new;
end $$;
create trigger account_adding before insert on accounts
  for each row execute function keep_former_names();

-- In lower case.
create function names_of(account bigint) returns text[] language sql stable as $$
  select array(select lower(name collate "C") from accounts where id = $1
               union all
               select lower(name collate "C") from former_names where account_id = $1)
$$;

-- The name that a game's commitment covers. A game with no row has its account's name.
create table played_names (
  game_id bigint primary key references games,
  name text not null
);

create table erased_accounts (
  account_id bigint primary key references accounts
);

-- An erased player's replays show their name, so only a tournament's bundle still has them.
create or replace function revealed(game games) returns boolean language sql stable as $$
  select game.ended_at is not null and not withheld(game)
         and not exists (select from erased_accounts where account_id = game.account_id)
$$;

-- Patterns for `like`, in lower case, and without the hyphens and underscores that names may have.
create table forbidden_names (
  pattern text primary key
);
