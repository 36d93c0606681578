-- The tree of each `logs` entry, in parts. It holds salts, which are as secret as seeds.
create table log_tree_parts (
  round bigint not null,
  first_position bytea not null,
  path bytea not null,
  states bytea not null,
  primary key (round, first_position)
);

-- How far each unfinished game's log had come at its latest round, so that the next hashes only
-- what is new. It is no evidence.
create table committed_logs (
  game_id bigint primary key,
  event_count integer not null,
  log_hash bytea not null
) with (fillfactor = 50);

create index ledger_rounds on ledger (index) where kind = 'logs';
create index ledger_by_round on ledger ((fields ->> 'round')) where kind = 'logs';

-- Bans, kicks and the like name the tournaments that they touch.
create index ledger_interventions on ledger (index) where fields ? 'tournaments';

-- Every node asks for these each second, to keep them off its list of live games.
create index accounts_private on accounts (name) where refuses_watchers;
