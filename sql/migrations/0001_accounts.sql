-- The SSH host key and the signing key. They live here so that every node has the same ones.
create table server_keys (
  purpose text primary key,
  secret bytea not null,
  created_at timestamptz not null default now()
);

create table accounts (
  id bigint generated always as identity primary key,
  name text not null,
  password_hash text,
  is_admin boolean not null default false,
  is_bot boolean not null default false,
  is_muted boolean not null default false,
  refuses_watchers boolean not null default false,
  -- The row stays, so that the name is retired and its games keep their player.
  is_deleted boolean not null default false,
  -- Empty unless the account is banned.
  ban_reason text not null default '',
  created_at timestamptz not null default now()
);
create unique index accounts_by_name on accounts (lower(name collate "C"));

create table account_keys (
  account_id bigint not null references accounts,
  -- The key's type and its base64, as in authorized_keys.
  public_key text not null,
  added_at timestamptz not null default now(),
  primary key (account_id, public_key)
);
