-- How long the log was when it was last replayed because its holder had died.
alter table leases add column examined_events integer not null default 0;
