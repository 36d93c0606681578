#pragma once

#include <functional>
#include <optional>

#include "sql/store/accounts/accounts.hpp"
#include "sql/store/guests/guest_recordings.hpp"

// Call these functions from a worker.

namespace gloam::daemon {

/// Converts an imported ttyrec into chunks. Throws Refusal if it cannot.
using TtyrecConverter = std::function<std::vector<sql::RecordingChunk>(const std::string& game,
                                                                       const std::string& ttyrec)>;

struct PlayableRecording {
  sql::GuestRecording about;
  /// There is at least one chunk. Their frames are not loaded.
  std::vector<sql::RecordingChunk> chunks;
};

/// Throws Refusal if there is none, or `reader` may not see it.
sql::GuestRecording visible_recording(sql::Connection& database, std::int64_t id,
                                      const std::optional<sql::Account>& reader);

/// An imported recording must be converted before it is first played.
bool needs_converting(sql::Connection& database, const sql::GuestRecording& about);
/// Does nothing unless it is needed, and then may take seconds. Throws Refusal.
void convert_recording(sql::Connection& database, const sql::GuestRecording& about,
                       const TtyrecConverter& convert_ttyrec);
/// Throws Refusal.
PlayableRecording playable_recording(sql::Connection& database, const sql::GuestRecording& about);

/// Reads a recording as a ttyrec, a piece at a time. An imported one is returned as it came, and
/// any other in UTF-8 for xterm.
class TtyrecReader {
 public:
  explicit TtyrecReader(sql::GuestRecording about) : about_(std::move(about)) {}

  /// Returns an empty string at the end.
  std::string next(sql::Connection& database);

 private:
  sql::GuestRecording about_;
  int number_ = 0;
};

/// An imported recording is kept in parts of this size, and has at most this many.
inline constexpr std::size_t ttyrec_part_bytes = 1024 * 1024;
inline constexpr std::size_t most_ttyrec_parts = 256;

}  // namespace gloam::daemon
