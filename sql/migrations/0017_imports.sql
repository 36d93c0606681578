-- Accounts that came from another server. A second import may bring their passwords up to date,
-- and must leave every other account of the same name alone.
create table imported_accounts (
  account_id bigint primary key references accounts
);
