#include "daemon/playback/transport.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gloam::daemon {

Transport::Transport(Loop& loop, const Sandbox& sandbox, GameSoFar game, protocol::Size size,
                     std::optional<int> lead, Callbacks callbacks, std::optional<Timeline> timeline)
    : callbacks_(std::move(callbacks)),
      timeline_(timeline ? std::move(*timeline) : Timeline(game.encoded_log)),
      position_(lead ? timeline_.position_after(timeline_.length() - *lead) : 0),
      shown_position_(position_),
      viewer_(
          loop, sandbox, std::move(game), size, "", [this] { on_frame(); }, position_),
      clock_(loop) {}

Transport::Transport(Loop& loop, const Sandbox& sandbox, GameSoFar game, Timeline timeline,
                     protocol::Size size, int step, Callbacks callbacks)
    : callbacks_(std::move(callbacks)),
      timeline_(std::move(timeline)),
      position_(timeline_.position_after(step)),
      shown_position_(position_),
      viewer_(
          loop, sandbox, std::move(game), size, "", [this] { on_frame(); }, position_),
      clock_(loop) {}

void Transport::feed(const protocol::Log& committed_events) {
  timeline_.append(committed_events);
  viewer_.feed(committed_events);
  wind_clock();
}

void Transport::set_paused(bool is_paused) {
  is_paused_ = is_paused;
  stop_clock();
  wind_clock();
}

void Transport::change_speed(int notches) {
  speed_notch_ = std::clamp(speed_notch_ + notches, slowest_notch, fastest_notch);
  stop_clock();
  wind_clock();
}

void Transport::go_to_step(int step, bool animates) {
  is_finding_turn_ = false;
  position_ = timeline_.position_after(step);
  viewer_.seek(position_, animates);
  stop_clock();
  wind_clock();
}

void Transport::go_to_turn(std::int64_t turn) {
  is_finding_turn_ = !viewer_.has_given_up();
  viewer_.seek_turn(turn);
  stop_clock();
}

std::string Transport::speed_text() const {
  return fmt::format("{}{}x", speed_notch_ < 0 ? "1/" : "", 1 << std::abs(speed_notch_));
}

void Transport::on_frame() {
  if (!viewer_.has_given_up()) {
    shown_position_ =
        timeline_.position_after(timeline_.steps_within(viewer_.status().number("events")));
  }
  if (is_finding_turn_ && viewer_.has_arrived()) {
    is_finding_turn_ = false;
    position_ = shown_position_;
  }
  wind_clock();
  callbacks_.on_frame();
}

// Steps that fall within one frame's time are taken together, so no speed costs more than 50
// frames a second.
void Transport::wind_clock() {
  constexpr std::chrono::milliseconds frame_time{20};
  if (is_clock_wound_ || !is_playing() || !knows_place()) {
    return;
  }
  int goal = step();
  std::chrono::microseconds wait{};
  while (wait < frame_time && goal < timeline_.length()) {
    const std::chrono::microseconds pause = timeline_.steps()[goal++].pause;
    wait += speed_notch_ < 0 ? pause * (1 << -speed_notch_) : pause / (1 << speed_notch_);
  }
  is_clock_wound_ = true;
  clock_.start(std::chrono::round<std::chrono::milliseconds>(wait), [this, goal] {
    go_to_step(goal, /*animates=*/speed_notch_ <= 0);
    if (is_at_end()) {
      callbacks_.on_end();
    }
  });
}

void Transport::stop_clock() {
  clock_.cancel();
  is_clock_wound_ = false;
}

}  // namespace gloam::daemon
