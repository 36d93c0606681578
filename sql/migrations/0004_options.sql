-- The options and key bindings that differ from the game's defaults, as an object of strings.
alter table accounts add column options jsonb not null default '{}';
