#include "daemon/viewing/replay/log_source.hpp"

#include <utility>

namespace gloam::daemon {

LogSource::LogSource(Loop& loop, const Sandbox& sandbox, TimedGame game, protocol::Size size,
                     int step)
    : timeline_(std::move(game.timeline)),
      position_(timeline_.position_after(step)),
      shown_position_(position_),
      viewer_(
          loop, sandbox, std::move(game.game), size, "", [this] { on_viewer_frame(); }, position_) {
}

void LogSource::seek(int step, bool animates) {
  is_finding_turn_ = false;
  position_ = timeline_.position_after(step);
  viewer_.seek(position_, animates);
}

std::optional<std::chrono::microseconds> LogSource::pause_before(int step) const {
  return timeline_.steps().at(step - 1).pause;
}

std::string LogSource::failure() const {
  return viewer_.has_given_up() ? "this game's engine keeps failing" : "";
}

void LogSource::feed(const protocol::Log& committed_events) {
  timeline_.append(committed_events);
  viewer_.feed(committed_events);
}

void LogSource::seek_turn(std::int64_t turn) {
  is_finding_turn_ = !viewer_.has_given_up();
  viewer_.seek_turn(turn);
}

void LogSource::on_viewer_frame() {
  if (!viewer_.has_given_up()) {
    shown_position_ =
        timeline_.position_after(timeline_.steps_within(viewer_.status().number("events")));
  }
  if (is_finding_turn_ && viewer_.has_arrived()) {
    is_finding_turn_ = false;
    position_ = shown_position_;
  }
  tell_of_frame();
}

}  // namespace gloam::daemon
