#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "daemon/base/loop/loop.hpp"

namespace gloam::web {

/// Wakes a listener on its loop, from any thread. Pending notifications count as one, so that they
/// cannot pile up in the loop's queue.
class LoopNotifier {
 public:
  explicit LoopNotifier(daemon::Loop& loop) : loop_(loop) {}

  /// Call it on the loop's thread. An empty task ends the listening.
  void listen(daemon::Task listener) { state_->listener = std::move(listener); }

  void notify() {
    if (!state_->is_pending.exchange(true)) {
      loop_.post([state = state_] {
        state->is_pending = false;
        // The listener is copied, since it may end its own listening.
        if (const daemon::Task listener = state->listener) {
          listener();
        }
      });
    }
  }

 private:
  struct State {
    std::atomic<bool> is_pending = false;
    daemon::Task listener;
  };

  daemon::Loop& loop_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace gloam::web
