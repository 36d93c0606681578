#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "game/protocol/terminal/screen.hpp"
#include "sql/store/guests/guest_recordings.hpp"

// A chunk is a zstd frame of pairs: milliseconds since the sitting began, and a screen's
// difference. Its first difference is from a blank screen, so a seek needs only one chunk.

namespace gloam::daemon {

struct RecordedFrame {
  std::chrono::milliseconds time{};
  std::string difference;
};

/// Throws FormatError.
std::vector<RecordedFrame> frames_of(const sql::RecordingChunk& chunk);

/// Cuts a run of screens into chunks.
class ChunkWriter {
 public:
  /// `difference` led to `screen` from the one before.
  void add(std::chrono::milliseconds time, const protocol::Screen& screen,
           std::string_view difference);

  /// Returns the chunks filled since the last call. With `takes_open` it adds a copy of the open
  /// chunk if that has grown. They are not yet `compressed`.
  std::vector<sql::RecordingChunk> take(bool takes_open);

 private:
  std::vector<sql::RecordingChunk> full_;
  sql::RecordingChunk open_;
  protocol::Size size_;
  std::size_t first_frame_bytes_ = 0;
  bool has_grown_ = false;
};

/// Compressing a chunk takes about a millisecond.
sql::RecordingChunk compressed(sql::RecordingChunk chunk);

}  // namespace gloam::daemon
