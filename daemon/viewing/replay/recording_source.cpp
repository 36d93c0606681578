#include "daemon/viewing/replay/recording_source.hpp"

#include <algorithm>
#include <utility>

#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

RecordingSource::RecordingSource(const Workers& workers, PlayableRecording recording, int step,
                                 std::optional<sql::Account> reader)
    : workers_(workers),
      recording_(std::move(recording)),
      reader_(std::move(reader)),
      seek_timer_(workers.loop()) {
  for (const sql::RecordingChunk& chunk : recording_.chunks) {
    starts_.push_back(starts_.back() + chunk.frame_count);
  }
  seek(step, false);
}

// The move is made later, from the loop, so that only the last of many quick requests costs
// anything.
void RecordingSource::seek(int step, bool /*animates*/) {
  goal_ = std::clamp(step, 0, length());
  seek_timer_.start({}, [this] { move_to_goal(); });
}

std::size_t RecordingSource::chunk_holding(int step) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, step) - starts_.begin()) - 1;
}

void RecordingSource::move_to_goal() {
  const std::size_t chunk = chunk_holding(goal_);
  if (loaded_ != chunk) {
    load(chunk);
    return;
  }
  const auto count = static_cast<std::size_t>(goal_ - starts_[chunk]) + 1;
  if (applied_ > count || applied_ == 0) {
    applied_ = 0;
    screen_.clear();
  }
  try {
    for (; applied_ < count; ++applied_) {
      protocol::apply_difference(screen_, frames_[applied_].difference);
    }
  } catch (const protocol::FormatError&) {
    applied_ = 0;
    failure_ = "that part of the recording is damaged";
    tell_of_frame();
    return;
  }
  shown_ = goal_;
  time_ = frames_[count - 1].time;
  tell_of_frame();
}

void RecordingSource::load(std::size_t chunk) {
  if (!failure_.empty() || std::exchange(is_loading_, true)) {
    return;
  }
  workers_.during(lifetime_).run(
      Lane::downloads,
      [id = recording_.about.id, wanted = recording_.chunks[chunk],
       reader = reader_](sql::Connection& database) {
        visible_recording(database, id, reader);  // The player may have turned private since.
        const auto found = sql::chunk_from(database, id, wanted.number);
        auto frames = found && found->number == wanted.number ? frames_of(*found)
                                                              : std::vector<RecordedFrame>();
        if (std::ssize(frames) < wanted.frame_count) {
          throw Refusal("that part of the recording has made room for newer ones");
        }
        return frames;
      },
      lifetime_.guard([this, chunk](std::vector<RecordedFrame> frames) {
        is_loading_ = false;
        loaded_ = chunk;
        frames_ = std::move(frames);
        applied_ = 0;
        move_to_goal();
      }),
      lifetime_.guard([this](const Failure& failure) {
        failure_ = failure.message;
        tell_of_frame();
      }));
}

std::optional<std::chrono::microseconds> RecordingSource::pause_before(int step) const {
  using namespace std::chrono_literals;
  if (!has_arrived() || loaded_ != chunk_holding(goal_) || applied_ == 0) {
    return std::nullopt;
  }
  const auto index = static_cast<std::size_t>(step - starts_[*loaded_]);
  if (index >= frames_.size()) {
    // The next chunk is loaded only by seeking into it.
    return step == goal_ + 1 ? std::optional(0us) : std::nullopt;
  }
  return std::clamp<std::chrono::microseconds>(frames_[index].time - frames_[index - 1].time, 0s,
                                               2s);
}

}  // namespace gloam::daemon
