create table recovery_codes (
  account_id bigint not null references accounts,
  code_hash text not null,
  primary key (account_id, code_hash)
);

-- Whose chat an account does not want to see. A block also keeps them from its games and mail.
create table shuns (
  account_id bigint not null references accounts,
  other_id bigint not null references accounts,
  is_block boolean not null,
  primary key (account_id, other_id)
);

create table mail (
  id bigint generated always as identity primary key,
  recipient_id bigint not null references accounts,
  sender_id bigint not null references accounts,
  body text not null,
  sent_at timestamptz not null default now(),
  is_read boolean not null default false
);
create index mail_by_recipient on mail (recipient_id, id);
create index mail_by_sender on mail (sender_id);

create table address_bans (
  addresses cidr primary key,
  reason text not null
);

create table server_state (
  is_registration_open boolean not null
);
insert into server_state values (true);

create table audit_log (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  actor text not null,
  action text not null,
  target text not null,
  remark text not null
);
