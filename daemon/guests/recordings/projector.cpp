#include "daemon/guests/recordings/projector.hpp"

#include <algorithm>
#include <utility>

#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

Projector::Projector(const Workers& workers, PlayableRecording recording, int frame, Task on_change)
    : workers_(workers),
      recording_(std::move(recording)),
      on_change_(std::move(on_change)),
      clock_(workers.loop()),
      mover_(workers.loop()) {
  for (const sql::Reel& reel : recording_.reels) {
    starts_.push_back(starts_.back() + reel.frame_count);
  }
  go_to(frame);
}

void Projector::set_paused(bool is_paused) {
  is_paused_ = is_paused;
  wind_clock();
}

void Projector::change_speed(int notches) {
  speed_notch_ = std::clamp(speed_notch_ + notches, slowest_notch, fastest_notch);
  wind_clock();
}

// From the loop, so that of many wishes at once only the last costs anything.
void Projector::go_to(int frame) {
  goal_ = std::clamp(frame, 0, last_frame());
  clock_.cancel();
  mover_.start({}, [this] { approach(); });
}

std::size_t Projector::reel_holding(int frame) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, frame) - starts_.begin()) - 1;
}

void Projector::approach() {
  const std::size_t reel = reel_holding(goal_);
  if (loaded_ != reel) {
    load(reel);
    return;
  }
  const auto count = static_cast<std::size_t>(goal_ - starts_[reel]) + 1;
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
    on_change_();
    return;
  }
  shown_ = goal_;
  time_ = frames_[count - 1].time;
  wind_clock();
  on_change_();
}

void Projector::load(std::size_t reel) {
  if (!failure_.empty() || std::exchange(is_loading_, true)) {
    return;
  }
  workers_.during(lifetime_).run(
      Lane::downloads,
      [id = about().id, wanted = recording_.reels[reel]](sql::Connection& database) {
        const auto found = sql::reel_from(database, id, wanted.number);
        auto frames =
            found && found->number == wanted.number ? frames_of(*found) : std::vector<ReelFrame>();
        if (std::ssize(frames) < wanted.frame_count) {
          throw Refusal("that part of the recording has made room for newer ones");
        }
        return frames;
      },
      lifetime_.guard([this, reel](std::vector<ReelFrame> frames) {
        is_loading_ = false;
        loaded_ = reel;
        frames_ = std::move(frames);
        applied_ = 0;
        approach();
      }),
      lifetime_.guard([this](const Failure& failure) {
        failure_ = failure.message;
        on_change_();
      }));
}

// Frames that fall within 20 ms are taken together, and no pause lasts over two seconds. The frame
// before a pause is always shown, since it is the one that the player sat looking at.
void Projector::wind_clock() {
  using std::chrono::microseconds;
  constexpr microseconds frame_time{20'000};
  constexpr microseconds longest_pause{2'000'000};
  clock_.cancel();
  if (!is_playing() || !has_arrived() || loaded_ != reel_holding(goal_) || applied_ == 0) {
    return;
  }
  microseconds wait{};
  std::size_t next = applied_;
  for (; next < frames_.size(); ++next) {
    const auto pause =
        std::clamp<microseconds>(frames_[next].time - frames_[next - 1].time, {}, longest_pause);
    const auto scaled =
        speed_notch_ < 0 ? pause * (1 << -speed_notch_) : pause / (1 << speed_notch_);
    if (next > applied_ && (wait >= frame_time || scaled >= frame_time)) {
      break;
    }
    wait += scaled;
  }
  const int goal = goal_ + std::max(static_cast<int>(next - applied_), 1);
  clock_.start(std::chrono::round<std::chrono::milliseconds>(std::max(wait, frame_time)),
               [this, goal] { go_to(goal); });
}

}  // namespace gloam::daemon
