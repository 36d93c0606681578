create table logins (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  at timestamptz not null default now(),
  address text not null,
  method text not null
);
create index logins_by_account on logins (account_id, id);
create index logins_by_time on logins (at);

create table account_emails (
  account_id bigint primary key references accounts,
  address text not null
);

-- The code is made only as it is sent, so that it is never stored.
create table recovery_emails (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  address text not null,
  asked_at timestamptz not null default now(),
  not_before timestamptz not null default now(),
  -- Null until it is sent, and empty once it is used.
  code_hash text
);

-- When a ban or a mute is to be lifted. A row has an account or addresses.
create table sanction_ends (
  action text not null check (action in ('unban', 'unmute')),
  account_id bigint references accounts,
  addresses cidr,
  ends_at timestamptz not null
);

create table reports (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  reporter_id bigint not null references accounts,
  place text not null,
  remark text not null,
  chat text not null
);

create table follows (
  account_id bigint not null references accounts,
  other_id bigint not null references accounts,
  told_at timestamptz not null default '-infinity',
  primary key (account_id, other_id)
);
create index follows_by_other on follows (other_id);

create or replace view announcements as
  select id, at, remark from audit_log
  where action = 'announce'
    and id > (select coalesce(max(id), 0) from audit_log where action = 'withdraw');
create index audit_log_announcements on audit_log (action, id) where action in ('announce', 'withdraw');

-- A clan that has any row takes only the players who have one. The ledger has no need of these.
create table clan_invitations (
  tournament_id bigint not null references tournaments,
  -- In lower case.
  clan text not null,
  account_id bigint not null references accounts,
  primary key (tournament_id, clan, account_id)
);
