#pragma once

#include "daemon/watching/delay_line.hpp"
#include "daemon/watching/log_stage.hpp"

namespace gloam::daemon {

/// A withheld game as those see it who must wait. It has an audience and a chat of its own, so
/// nothing said by those who see the game live reaches them.
class LateStage : public LogStage {
 public:
  LateStage(const House& house, std::shared_ptr<LogStage> live, std::chrono::seconds delay);

  const GameSoFar& so_far() const override { return shown_; }
  Scene scene() const override { return scene_; }
  std::optional<std::chrono::seconds> delay() const override { return delay_; }
  std::shared_ptr<Stage> with_delay(std::optional<std::chrono::seconds> delay) override;

 private:
  void catch_up();

  /// Kept, so that a player who comes back finds the same stage.
  std::shared_ptr<LogStage> live_;
  std::chrono::seconds delay_;
  std::size_t read_bytes_ = 0;
  DelayLine line_;
  GameSoFar shown_;
  Scene scene_ = Scene::playing;
  Timer timer_;
};

}  // namespace gloam::daemon
