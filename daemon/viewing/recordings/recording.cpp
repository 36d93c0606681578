#include "daemon/viewing/recordings/recording.hpp"

#include "daemon/accounts/social.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/terminal/painter.hpp"
#include "daemon/viewing/recordings/recording_chunks.hpp"
#include "game/protocol/replay/compression.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

sql::GuestRecording visible_recording(sql::Connection& database, std::int64_t id,
                                      const std::optional<sql::Account>& reader) {
  auto about = sql::find_guest_recording(database, id);
  if (!about) {
    throw Refusal("there is no recording " + std::to_string(id));
  }
  if (!reader || reader->id != about->account_id) {
    check_may_watch(database, reader, about->player);
  }
  return std::move(*about);
}

bool needs_converting(sql::Connection& database, const sql::GuestRecording& about) {
  return about.is_imported && !sql::chunk_from(database, about.id, 0);
}

void convert_recording(sql::Connection& database, const sql::GuestRecording& about,
                       const TtyrecConverter& convert_ttyrec) {
  if (!needs_converting(database, about)) {
    return;
  }
  std::string ttyrec;
  TtyrecReader reader(about);
  for (std::string part; !(part = reader.next(database)).empty();) {
    ttyrec += part;
  }
  const std::vector<sql::RecordingChunk> chunks = convert_ttyrec(about.game, ttyrec);
  sql::Transaction transaction(database);
  for (const sql::RecordingChunk& chunk : chunks) {
    sql::save_chunk(database, about.id, chunk);
  }
  transaction.commit();
}

PlayableRecording playable_recording(sql::Connection& database, const sql::GuestRecording& about) {
  std::vector<sql::RecordingChunk> chunks = sql::chunks_of(database, about.id);
  if (chunks.empty()) {
    throw Refusal("recording " + std::to_string(about.id) + " shows nothing");
  }
  return {about, std::move(chunks)};
}

std::string TtyrecReader::next(sql::Connection& database) {
  if (about_.is_imported) {
    const auto part = sql::ttyrec_part(database, about_.id, number_++);
    return part ? protocol::expand(*part, "a recording") : "";
  }
  const auto chunk = sql::chunk_from(database, about_.id, number_);
  if (!chunk) {
    return "";
  }
  number_ = chunk->number + 1;
  // Each chunk starts by clearing the screen, which gives ttyrec players a point to seek to.
  protocol::Screen painted({0, 0});
  protocol::Screen screen({0, 0});
  protocol::Writer out;
  for (const RecordedFrame& frame : frames_of(*chunk)) {
    protocol::apply_difference(screen, frame.difference);
    const std::string bytes = paint(painted, screen, {.has_unicode = true});
    if (bytes.empty()) {
      continue;  // ttyplay reports an empty record as an error.
    }
    painted = screen;
    out.word(static_cast<std::uint32_t>(about_.started_at + frame.time.count() / 1000));
    out.word(static_cast<std::uint32_t>(frame.time.count() % 1000 * 1000));
    out.word(static_cast<std::uint32_t>(bytes.size()));
    out.raw(bytes);
  }
  return out.take();
}

}  // namespace gloam::daemon
