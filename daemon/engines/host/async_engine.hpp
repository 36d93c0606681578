#pragma once

#include <functional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/engines/host/engine_process.hpp"

namespace gloam::daemon {

/// An engine on the event loop. Its callbacks come from the loop, and may destroy it.
class AsyncEngine {
 public:
  struct Callbacks {
    std::function<void(protocol::Reply)> on_reply;
    /// This callback must destroy the engine.
    std::function<void(const std::string& cause)> on_fault;
  };

  AsyncEngine(Loop& loop, const Sandbox& sandbox, const EngineImage& image, FileAccess access,
              Callbacks callbacks);

  /// Call this only when the engine is not busy.
  void ask(const Question& question);
  /// Like `ask`, for a question that may take long. It is sent when the scheduler gives a turn.
  void ask_in_turn(const Workers& workers, Lane lane, Question question);
  /// Lowers it permanently, so that the engine runs only as far as others leave a core free.
  void lower_priority() { process_.lower_priority(); }
  bool has_low_priority() const { return process_.has_low_priority(); }
  std::chrono::nanoseconds processor_time() const { return process_.processor_time(); }
  bool is_busy() const { return is_busy_; }

 private:
  void send();
  void receive();
  void check_for_spinning();
  void fault(const std::string& cause) const;

  EngineProcess process_;
  std::chrono::milliseconds idle_check_time_;
  Callbacks callbacks_;
  DescriptorWatch watch_;
  Timer timer_;
  bool is_busy_ = false;
  std::shared_ptr<Turn> turn_;
  Timer turn_timer_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
