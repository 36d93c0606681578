-- The server that the nodes last wrote to. PostgreSQL begins a new timeline when a standby is
-- promoted, and when it recovers to a point in time.
create table timelines (
  is_only boolean primary key default true check (is_only),
  system_id bigint not null,
  timeline text not null,
  -- Whether every commit waited for the standbys.
  is_synchronous boolean not null
);

-- The notices that end sessions, for a node that was cut off when they were sent.
create table kept_notices (
  id bigint generated always as identity primary key,
  sent_at timestamptz not null default clock_timestamp(),
  payload text not null
);
