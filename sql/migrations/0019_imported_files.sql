-- A save or options file that an import brought. While what is stored still has `stored_digest`,
-- a later import may replace it.
create table imported_files (
  account_id bigint not null references accounts,
  game text not null references guest_games,
  kind text not null check (kind in ('save', 'options')),
  -- Below the old server's root.
  path bytea not null,
  file_digest bytea not null,
  stored_digest bytea not null,
  primary key (account_id, game, kind)
);

-- By these a later import tells a recording that has grown from one that was only compressed.
create table imported_ttyrecs (
  sitting_id bigint primary key references guest_sittings on delete cascade,
  file_size bigint not null,
  length bigint not null
);
