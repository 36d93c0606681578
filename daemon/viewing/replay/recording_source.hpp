#pragma once

#include <vector>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/viewing/recordings/recording.hpp"
#include "daemon/viewing/recordings/recording_chunks.hpp"
#include "daemon/viewing/replay/replay_source.hpp"

namespace gloam::daemon {

/// Replays a guest game's recorded screens, with one chunk in memory at a time. A step is a frame.
class RecordingSource : public ReplaySource {
 public:
  RecordingSource(const Workers& workers, PlayableRecording recording, int step,
                  std::optional<sql::Account> reader = std::nullopt);

  int length() const final { return starts_.back() - 1; }
  void seek(int step, bool animates) final;
  int step() const override { return goal_; }
  int shown_step() const override { return shown_.value_or(0); }
  bool has_frame() const override { return shown_.has_value(); }
  bool has_arrived() const override { return shown_ == goal_; }
  const protocol::Screen& screen() const override { return screen_; }
  std::optional<std::chrono::microseconds> pause_before(int step) const override;
  std::string failure() const override { return failure_; }
  std::optional<std::chrono::milliseconds> time() const override { return time_; }

 private:
  std::size_t chunk_holding(int step) const;
  void move_to_goal();
  void load(std::size_t chunk);

  Workers workers_;
  PlayableRecording recording_;
  std::optional<sql::Account> reader_;
  /// The first frame of each chunk, and then the count of all.
  std::vector<int> starts_{0};

  std::optional<std::size_t> loaded_;
  std::vector<RecordedFrame> frames_;
  /// How many of `frames_` have been applied to the screen.
  std::size_t applied_ = 0;
  bool is_loading_ = false;

  protocol::Screen screen_;
  std::chrono::milliseconds time_{};
  int goal_ = 0;
  std::optional<int> shown_;
  std::string failure_;
  Timer seek_timer_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
