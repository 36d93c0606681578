-- Nodes share their counts by notices, so limits need no table.

-- A process number is not enough to know a node's backend by: a new primary gives them out afresh.
comment on column nodes.backend_pid is
  'Of the connection that carries the heartbeat, if that began before seen_at.';
