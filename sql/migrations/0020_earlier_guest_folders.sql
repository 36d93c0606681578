-- What a player's folder held before it was replaced. A game deletes a save that it cannot restore,
-- so the latest folder is not always the one to keep.
create table earlier_guest_folders (
  id bigint generated always as identity primary key,
  account_id bigint not null,
  game text not null,
  archive bytea not null,
  stored_at timestamptz not null,
  foreign key (account_id, game) references guest_folders on delete cascade
);
create index earlier_guest_folders_by_owner on earlier_guest_folders (account_id, game);

-- These were decoded by their game's charset alone. They are made again when they are next played.
delete from guest_reels where sitting_id in (select sitting_id from guest_ttyrecs);

update guest_results r set place = planes.name
from (values ('Level -1', 'Plane of Earth'), ('Level -2', 'Plane of Air'),
             ('Level -3', 'Plane of Fire'), ('Level -4', 'Plane of Water'),
             ('Level -5', 'Astral Plane')) as planes (level, name)
where r.place = planes.level;
