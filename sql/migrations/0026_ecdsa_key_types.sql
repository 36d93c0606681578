-- ECDSA keys of 384 and 521 bits were stored with the type of a 256-bit key, and so never matched
-- at a login. A key's base64 begins with its true type.
with mistyped as (
  delete from account_keys
  where public_key ~ '^ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHA(zODQ|1MjE)'
  returning account_id, split_part(public_key, ' ', 2) as base64, added_at
)
insert into account_keys (account_id, public_key, added_at)
select account_id,
       convert_from(substring(decode(base64, 'base64') from 5 for 19), 'UTF8') || ' ' || base64,
       added_at
from mistyped
on conflict do nothing;
