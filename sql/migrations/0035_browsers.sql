-- A browser that logs in with no typing. Only the token's hash is kept.
create table browser_logins (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  token_hash text not null unique,
  address text not null,
  used_at timestamptz not null default now()
);
create index browser_logins_by_account on browser_logins (account_id);

-- Accounts whose owners use a screen reader.
create table spoken_accounts (
  account_id bigint primary key references accounts
);
