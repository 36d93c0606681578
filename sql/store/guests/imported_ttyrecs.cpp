#include "sql/store/guests/imported_ttyrecs.hpp"

namespace gloam::sql {

std::map<TtyrecName, TtyrecSizes> imported_ttyrecs(Connection& database, std::int64_t account_id) {
  const Rows rows = database.run(R"(
    select s.game, s.imported_as, i.file_size, i.length, sum(octet_length(t.bytes)) as stored
    from guest_sittings s
    join imported_ttyrecs i on i.sitting_id = s.id
    join guest_ttyrecs t on t.sitting_id = s.id
    where s.account_id = $1 group by s.id, i.sitting_id)",
                                 {account_id});
  std::map<TtyrecName, TtyrecSizes> ttyrecs;
  for (const Row& row : rows) {
    ttyrecs[{row.text("game"), row.text("imported_as")}] = {
        row.number("file_size"), row.number("length"), row.number("stored")};
  }
  return ttyrecs;
}

std::int64_t own_recording_bytes(Connection& database, std::int64_t account_id) {
  const Rows rows = database.run(R"(
    select sum(octet_length(r.frames)) as stored
    from guest_sittings s join guest_reels r on r.sitting_id = s.id
    where s.account_id = $1 and s.imported_as is null)",
                                 {account_id});
  return rows.at(0).number("stored");
}

void store_ttyrec(Connection& database, std::int64_t account_id, const TtyrecName& name,
                  const Ttyrec& ttyrec) {
  const Rows sitting =
      database.run(R"(
    insert into guest_sittings (account_id, game, imported_as, started_at, ended_at)
    values ($1, $2, $3, to_timestamp($4), to_timestamp($5))
    on conflict (account_id, game, imported_as) do update
    set started_at = excluded.started_at, ended_at = excluded.ended_at returning id)",
                   {account_id, name.first, name.second, ttyrec.started_at, ttyrec.ended_at});
  const std::int64_t id = sitting.at(0).number("id");
  database.run(R"(
    with reels as (delete from guest_reels where sitting_id = $1),
         parts as (delete from guest_ttyrecs where sitting_id = $1)
    insert into imported_ttyrecs values ($1, $2, $3)
    on conflict (sitting_id) do update set file_size = $2, length = $3)",
               {id, ttyrec.sizes.file, ttyrec.sizes.length});
  for (std::size_t number = 0; number < ttyrec.parts.size(); ++number) {
    database.run("insert into guest_ttyrecs (sitting_id, number, bytes) values ($1, $2, $3)",
                 {id, number, Binary{ttyrec.parts[number]}});
  }
}

void note_ttyrec_file_size(Connection& database, std::int64_t account_id, const TtyrecName& name,
                           std::int64_t size) {
  database.run(R"(
    update imported_ttyrecs set file_size = $4 from guest_sittings s
    where s.id = sitting_id and s.account_id = $1 and s.game = $2 and s.imported_as = $3)",
               {account_id, name.first, name.second, size});
}

}  // namespace gloam::sql
