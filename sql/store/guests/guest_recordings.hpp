#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/database/paging.hpp"

namespace gloam::sql {

/// A sitting that has a recording.
struct GuestRecording {
  /// The id of the sitting.
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::string player;
  std::string game;
  std::string title;
  /// These are Unix times. `ended_at` is 0 while the sitting goes on.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
  bool is_imported = false;
  /// The player refuses watchers, so nobody else may see the recording.
  bool is_private = false;
};

using GuestRecordings = std::vector<GuestRecording>;

std::optional<GuestRecording> find_guest_recording(Connection& database, std::int64_t id);

struct RecordingFilter {
  std::int64_t account_id = 0;
  /// Empty for all games.
  std::string game;
  /// A recording must overlap the period between these Unix times.
  std::int64_t from = 0;
  std::int64_t to = 100'000'000'000;
};

/// Returns the latest first.
GuestRecordings guest_recordings(Connection& database, const RecordingFilter& filter, int most,
                                 std::int64_t skipped = 0);

/// Returns the recordings of every game, latest first.
Paged<GuestRecording> guest_recordings_of(Connection& database, std::int64_t account_id,
                                          const Slice& slice);

struct RecordingChunk {
  int number = 0;
  int frame_count = 0;
  /// `chunks_of` leaves this empty.
  std::string frames;
};

/// Returns the chunks in order. There may be gaps, and the last may still be growing.
std::vector<RecordingChunk> chunks_of(Connection& database, std::int64_t sitting_id);
/// Returns the first chunk with this number or a later one.
std::optional<RecordingChunk> chunk_from(Connection& database, std::int64_t sitting_id, int number);
/// Adds the chunk, or replaces a shorter one of the same number.
void save_chunk(Connection& database, std::int64_t sitting_id, const RecordingChunk& chunk);

/// One zstd frame of an imported recording. They are numbered from 0.
std::optional<std::string> ttyrec_part(Connection& database, std::int64_t sitting_id, int number);

/// Removes the account's oldest chunks and imported recordings, until the rest fit. The chunks of
/// an imported recording do not count, and are removed with it.
void enforce_recording_quota(Connection& database, std::int64_t account_id,
                             std::int64_t most_bytes);

}  // namespace gloam::sql
