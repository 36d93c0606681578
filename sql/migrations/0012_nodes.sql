-- What each node says of itself, once a second, for `gloam status`. A node that stops takes its row
-- away. One that dies leaves it, so there is no foreign key.
create table node_reports (
  node_id bigint primary key,
  name text not null,
  version text not null,
  ruleset text not null,
  -- Empty where it does not listen.
  ssh text not null,
  telnet text not null,
  web text not null,
  started_at timestamptz not null,
  reported_at timestamptz not null default now(),
  state text not null check (state in ('serving', 'draining', 'stuck')),
  players integer not null,
  watchers integer not null,
  connections integer not null
);
