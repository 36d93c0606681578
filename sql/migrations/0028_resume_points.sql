-- The state of a recorded guest game when its player last saved, so that a resume replays only the
-- events after it. A verifier never reads it.
create table resume_points (
  game_id bigint primary key references leases on delete cascade,
  event_count integer not null,
  state bytea not null
);
