#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/database/paging.hpp"

namespace gloam::sql {

/// A sitting of which something is recorded.
struct GuestRecording {
  /// The sitting's.
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::string player;
  std::string game;
  std::string title;
  /// Unix times. `ended_at` is 0 while it goes on.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
  bool is_imported = false;
  /// Its player refuses watchers, and alone may see it.
  bool is_private = false;
};

using GuestRecordings = std::vector<GuestRecording>;

std::optional<GuestRecording> find_guest_recording(Connection& database, std::int64_t id);

struct RecordingFilter {
  std::int64_t account_id = 0;
  /// Empty for all.
  std::string game;
  /// Unix times between which some of it must lie.
  std::int64_t from = 0;
  std::int64_t to = 100'000'000'000;
};

/// Latest first.
GuestRecordings guest_recordings(Connection& database, const RecordingFilter& filter, int most,
                                 std::int64_t skipped = 0);

/// Latest first, of every game.
Paged<GuestRecording> guest_recordings_of(Connection& database, std::int64_t account_id,
                                          const Slice& slice);

struct RecordingChunk {
  int number = 0;
  int frame_count = 0;
  /// Empty in a list of them.
  std::string frames;
};

/// In order. There may be gaps, and the last may still be growing.
std::vector<RecordingChunk> chunks_of(Connection& database, std::int64_t sitting_id);
/// The first with this number or a later one.
std::optional<RecordingChunk> chunk_from(Connection& database, std::int64_t sitting_id, int number);
/// Adds it, or replaces a shorter one.
void save_chunk(Connection& database, std::int64_t sitting_id, const RecordingChunk& chunk);

/// One zstd frame of an imported recording. They are numbered from 0.
std::optional<std::string> ttyrec_part(Connection& database, std::int64_t sitting_id, int number);

/// Removes the account's oldest reels and imported recordings, until the rest fit. The reels of an
/// imported recording do not count, and go with it.
void keep_recording_quota(Connection& database, std::int64_t account_id, std::int64_t most_bytes);

}  // namespace gloam::sql
