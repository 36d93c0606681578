#include "sql/store/guests/guest_recordings.hpp"

#include <algorithm>

namespace gloam::sql {
namespace {

GuestRecording to_guest_recording(const Row& row) {
  return {row.number("id"),    row.number("account_id"), row.text("player"),
          row.text("game"),    row.text("title"),        row.number("started"),
          row.number("ended"), row.flag("is_imported"),  row.flag("is_private")};
}

}  // namespace

std::optional<GuestRecording> find_guest_recording(Connection& database, std::int64_t id) {
  const Rows rows = database.run("select * from guest_recordings where id = $1", {id});
  return rows.empty() ? std::nullopt : std::optional(to_guest_recording(rows.front()));
}

GuestRecordings guest_recordings(Connection& database, const RecordingFilter& filter, int most,
                                 std::int64_t skipped) {
  GuestRecordings recordings;
  for (const Row& row :
       database.run(R"(
         select * from guest_recordings
         where account_id = $1 and $2 in ('', game) and coalesce(ended >= $3, true) and started <= $4
         order by started_at desc, id desc limit $5 offset $6)",
                    {filter.account_id, filter.game, filter.from, filter.to, most, skipped})) {
    recordings.push_back(to_guest_recording(row));
  }
  return recordings;
}

// A cursor counts microseconds, as the index does.
Paged<GuestRecording> guest_recordings_of(Connection& database, std::int64_t account_id,
                                          const Slice& slice) {
  constexpr std::int64_t far_future = 100'000'000'000'000'000;
  const Cursor after = slice.after.value_or(Cursor{far_future});
  const Rows rows = database.run(
      R"(
    select *, (extract(epoch from started_at) * 1000000)::bigint as place from guest_recordings
    where account_id = $1
      and (started_at, id) < (timestamptz 'epoch' + $2::bigint * interval '1 microsecond', $3)
    order by started_at desc, id desc limit $4)",
      {account_id, std::clamp<std::int64_t>(after.value, 0, far_future), after.id, slice.most + 1});
  Paged<GuestRecording> page;
  for (const Row& row : rows) {
    if (std::ssize(page.items) == slice.most) {
      const Row& last = rows[page.items.size() - 1];
      page.next = {last.number("place"), last.number("id"), after.passed + slice.most};
      break;
    }
    page.items.push_back(to_guest_recording(row));
  }
  return page;
}

std::vector<RecordingChunk> chunks_of(Connection& database, std::int64_t sitting_id) {
  std::vector<RecordingChunk> chunks;
  for (const Row& row : database.run(
           "select number, frame_count from guest_reels where sitting_id = $1 order by number",
           {sitting_id})) {
    chunks.push_back(
        {static_cast<int>(row.number("number")), static_cast<int>(row.number("frame_count"))});
  }
  return chunks;
}

std::optional<RecordingChunk> chunk_from(Connection& database, std::int64_t sitting_id,
                                         int number) {
  const Rows rows = database.run(
      "select * from guest_reels where sitting_id = $1 and number >= $2 order by number limit 1",
      {sitting_id, number});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return RecordingChunk{static_cast<int>(row.number("number")),
                        static_cast<int>(row.number("frame_count")), row.bytes("frames")};
}

void save_chunk(Connection& database, std::int64_t sitting_id, const RecordingChunk& chunk) {
  database.run(R"(
    insert into guest_reels (sitting_id, number, frame_count, frames) values ($1, $2, $3, $4)
    on conflict (sitting_id, number) do update set frame_count = $3, frames = $4
    where guest_reels.frame_count < $3)",
               {sitting_id, chunk.number, chunk.frame_count, Binary{chunk.frames}});
}

std::optional<std::string> ttyrec_part(Connection& database, std::int64_t sitting_id, int number) {
  const Rows rows =
      database.run("select bytes from guest_ttyrecs where sitting_id = $1 and number = $2",
                   {sitting_id, number});
  return rows.empty() ? std::nullopt : std::optional(rows.front().bytes("bytes"));
}

void enforce_recording_quota(Connection& database, std::int64_t account_id,
                             std::int64_t most_bytes) {
  database.run(R"(
    with pieces as (
      select s.id, s.started_at, r.number, octet_length(r.frames) as size
      from guest_sittings s join guest_reels r on r.sitting_id = s.id
      where s.account_id = $1 and s.imported_as is null
      union all
      select s.id, s.started_at, null, sum(octet_length(t.bytes))
      from guest_sittings s join guest_ttyrecs t on t.sitting_id = s.id
      where s.account_id = $1 group by s.id
    ), surplus as (
      select id, number
      from (select *, sum(size) over (order by started_at desc, id desc, number desc) as total
            from pieces) p
      where total > $2
    ), originals as (
      delete from guest_ttyrecs where sitting_id in (select id from surplus)
    )
    delete from guest_reels r using surplus s
    where r.sitting_id = s.id and coalesce(r.number = s.number, true))",
               {account_id, most_bytes});
}

}  // namespace gloam::sql
