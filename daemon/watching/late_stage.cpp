#include "daemon/watching/late_stage.hpp"

#include <utility>

namespace gloam::daemon {

LateStage::LateStage(const House& house, std::shared_ptr<LogStage> live, std::chrono::seconds delay)
    : LogStage(house, {live->game_id(), true}),
      live_(std::move(live)),
      delay_(delay),
      shown_{.engine = live_->so_far().engine,
             .setup = live_->so_far().setup,
             .survey = LogSurvey(),
             .is_withheld = true},
      timer_(house.loop) {
  catch_up();
}

std::shared_ptr<Stage> LateStage::with_delay(std::optional<std::chrono::seconds> delay) {
  if (!delay) {
    return live_;
  }
  delay_ = *delay;
  return shared_from_this();
}

void LateStage::catch_up() {
  timer_.start(std::chrono::milliseconds(50), [this] { catch_up(); });
  const std::string_view log = live_->so_far().encoded_log;
  if (read_bytes_ < log.size()) {
    line_.add(log.substr(std::exchange(read_bytes_, log.size())));
  }
  const std::string due = line_.take_older_than(delay_);
  shown_.encoded_log += due;
  shown_.survey->extend(due);
  const Scene scene = line_.shows_ending(live_->scene() == Scene::over)      ? Scene::over
                      : line_.shows_player(live_->scene() == Scene::playing) ? Scene::playing
                                                                             : Scene::left;
  if (!due.empty()) {
    show(due);
  }
  if (std::exchange(scene_, scene) != scene) {
    show({});
  }
}

}  // namespace gloam::daemon
