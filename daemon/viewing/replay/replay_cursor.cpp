#include "daemon/viewing/replay/replay_cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace gloam::daemon {

ReplayCursor::ReplayCursor(Loop& loop, std::unique_ptr<ReplaySource> source, Callbacks callbacks)
    : source_(std::move(source)), callbacks_(std::move(callbacks)), clock_(loop) {
  source_->on_frame([this] {
    start_clock();
    callbacks_.on_frame();
  });
}

void ReplayCursor::play() {
  is_paused_ = false;
  if (source_->knows_place() && is_at_end()) {
    move_to(0, false);
  }
  start_clock();
}

void ReplayCursor::pause() {
  is_paused_ = true;
  stop_clock();
}

void ReplayCursor::set_speed(int notch) {
  speed_notch_ = std::clamp(notch, slowest_notch, fastest_notch);
  stop_clock();
  start_clock();
}

void ReplayCursor::go_to(int step) {
  pause();
  move_to(step, false);
}

void ReplayCursor::go_to_turn(std::int64_t turn) {
  pause();
  log()->seek_turn(turn);
}

void ReplayCursor::feed(const protocol::Log& committed_events) {
  log()->feed(committed_events);
  start_clock();
}

void ReplayCursor::move_to(int step, bool animates) {
  source_->seek(step, animates);
  stop_clock();
  start_clock();
}

// Steps that fall within one frame's time are taken together, so no speed costs more than 50 frames
// a second. The step before a longer pause is always shown, since the player sat looking at it.
void ReplayCursor::start_clock() {
  constexpr std::chrono::microseconds frame_time{20'000};
  if (is_clock_running_ || !is_playing() || !source_->knows_place()) {
    return;
  }
  const int here = source_->step();
  int goal = here;
  std::chrono::microseconds wait{};
  for (; wait < frame_time && goal < source_->length(); ++goal) {
    const auto recorded = source_->pause_before(goal + 1);
    if (!recorded) {
      break;
    }
    const auto scaled =
        speed_notch_ < 0 ? *recorded * (1 << -speed_notch_) : *recorded / (1 << speed_notch_);
    if (goal > here && scaled >= frame_time) {
      break;
    }
    wait += scaled;
  }
  if (goal == here) {
    return;  // The source is loading, and its next frame starts the clock.
  }
  is_clock_running_ = true;
  clock_.start(std::chrono::round<std::chrono::milliseconds>(std::max(wait, frame_time)),
               [this, goal] {
                 move_to(goal, /*animates=*/speed_notch_ <= 0);
                 if (is_at_end()) {
                   callbacks_.on_end();
                 }
               });
}

void ReplayCursor::stop_clock() {
  clock_.cancel();
  is_clock_running_ = false;
}

std::string speed_factor(int notch) {
  return fmt::format("{}{}", notch < 0 ? "1/" : "", 1 << std::abs(notch));
}

}  // namespace gloam::daemon
