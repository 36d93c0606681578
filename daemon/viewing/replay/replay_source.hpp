#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "daemon/base/loop/loop.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

class LogSource;

/// What a replay moves through: steps from 0 to `length`, each of which has a screen. A source
/// keeps only the last place that it was asked for, so no request waits or queues.
class ReplaySource {
 public:
  virtual ~ReplaySource() = default;

  virtual int length() const = 0;
  /// Goes to the nearest valid step. With `animates` it plays the animation that leads there.
  virtual void seek(int step, bool animates) = 0;
  /// The step that was last asked for. The screen may be behind.
  virtual int step() const = 0;
  virtual int shown_step() const = 0;
  virtual bool has_frame() const = 0;
  /// False until the first frame, and while `step` is still being found out.
  virtual bool knows_place() const { return has_frame(); }
  /// Whether the screen is of the step last asked for, or no other will come.
  virtual bool has_arrived() const = 0;
  virtual const protocol::Screen& screen() const = 0;
  /// The recorded time between this step and the one before. Empty if that is not loaded yet.
  virtual std::optional<std::chrono::microseconds> pause_before(int step) const = 0;
  /// Why it cannot go on, as a clause. Empty if it can.
  virtual std::string failure() const = 0;

  /// Only a log has keys, turns, milestones and panels. Null for any other source.
  virtual LogSource* log() { return nullptr; }
  virtual const LogSource* log() const { return nullptr; }
  /// The time of the screen since the beginning, if the source has a clock.
  virtual std::optional<std::chrono::milliseconds> time() const { return std::nullopt; }

  /// The task is called from the loop after each frame or failure, and must not destroy the source.
  void on_frame(Task task) { on_frame_ = std::move(task); }

 protected:
  void tell_of_frame() const { on_frame_(); }

 private:
  Task on_frame_ = [] {};
};

}  // namespace gloam::daemon
