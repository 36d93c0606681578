-- Backups and restores.

-- Attempts at a backup, scheduled or by hand. The failure is empty for a success.
CREATE TABLE backups (
  made_at timestamptz NOT NULL DEFAULT now(),
  bytes bigint NOT NULL DEFAULT 0,
  failure text NOT NULL DEFAULT ''
);
