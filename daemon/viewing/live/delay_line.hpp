#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// Holds a log's events back until they are old enough. An attach has the time, and the delays of
/// the events after it give theirs, so every node and every watcher agrees on what is due.
class DelayLine {
 public:
  using Clock = std::chrono::system_clock;

  void add(std::string_view encoded_events) { held_ += encoded_events; }
  /// Returns the events that are old enough, encoded. Throws FormatError.
  std::string take_older_than(std::chrono::seconds delay, Clock::time_point now = Clock::now());

  // These give the game's state at the last event taken, from its state now.
  bool shows_ending(bool has_ended) const { return has_ended && held_.empty(); }
  bool shows_player(bool is_there) const { return !has_detached_ && (is_there || !held_.empty()); }

 private:
  std::string held_;
  /// The Unix time of the last event taken, in hundredths of a second. Empty before an attach.
  std::optional<std::uint64_t> time_cs_;
  bool has_detached_ = false;
};

}  // namespace gloam::daemon
