-- What is announced in the lobby, to webhooks and on IRC. Items are added under a lock, so they
-- become visible in the order of their ids. There is no foreign key, so that its holder waits for
-- no other lock.
create table news_items (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  account_id bigint,
  game_id bigint,
  -- The milestone's number, or -1 for the game's result.
  number integer,
  tournament text not null default '',
  text text not null,
  unique (game_id, number)
);
create index news_items_by_account on news_items (account_id, at);

-- How far each webhook or channel has been told, and which node tells it. The key is a hash, since
-- a webhook's address is its password.
create table news_deliveries (
  endpoint text primary key,
  last_id bigint not null,
  node_id bigint not null,
  not_before timestamptz not null default now()
);
