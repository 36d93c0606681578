#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "game/protocol/terminal/screen.hpp"
#include "sql/store/guests/guest_recordings.hpp"

// A reel is a zstd frame of pairs: milliseconds since the sitting began, and a screen's difference.
// Its first is from a blank screen, so a seek needs one reel.

namespace gloam::daemon {

struct ReelFrame {
  std::chrono::milliseconds time{};
  std::string difference;
};

/// Throws FormatError.
std::vector<ReelFrame> frames_of(const sql::Reel& reel);

/// Cuts a run of screens into reels.
class ReelWriter {
 public:
  /// `difference` led to `screen` from the one before.
  void add(std::chrono::milliseconds time, const protocol::Screen& screen,
           std::string_view difference);

  /// The reels that have been filled since the last call, and with `takes_open` a copy of the open
  /// one if it has grown. They are not yet `sealed`.
  std::vector<sql::Reel> take(bool takes_open);

 private:
  std::vector<sql::Reel> full_;
  sql::Reel open_;
  protocol::Size size_;
  std::size_t first_frame_bytes_ = 0;
  bool has_grown_ = false;
};

/// Compressed, which takes a millisecond.
sql::Reel sealed(sql::Reel reel);

}  // namespace gloam::daemon
