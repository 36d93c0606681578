-- The nodes that were running before imported hashes were wrapped in Argon2id. They cannot check a
-- wrapped one, so the stored hashes are wrapped only once these have gone.
create table nodes_before_wrapping (
  node_id bigint primary key references nodes on delete cascade
);
insert into nodes_before_wrapping select id from nodes;
