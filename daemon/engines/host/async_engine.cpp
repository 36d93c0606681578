#include "daemon/engines/host/async_engine.hpp"

#include <utility>

namespace gloam::daemon {

AsyncEngine::AsyncEngine(Loop& loop, const Sandbox& sandbox, const EngineImage& image,
                         FileAccess access, Callbacks callbacks)
    : process_(sandbox, image, access),
      idle_check_time_(sandbox.limits().answer_time),
      callbacks_(std::move(callbacks)),
      watch_(loop, process_.socket()),
      timer_(loop),
      turn_timer_(loop) {
  watch_.when_readable([this] { receive(); });
}

void AsyncEngine::ask(const Question& question) {
  is_busy_ = true;
  timer_.start(process_.ask(question), [this] { fault("the engine did not answer in time"); });
  send();
}

void AsyncEngine::ask_in_turn(const Workers& workers, Lane lane, Question question) {
  constexpr std::chrono::milliseconds longest_turn{100};
  is_busy_ = true;
  const auto asked = std::make_shared<Question>(std::move(question));
  workers.during(lifetime_).await_turn(
      lane, lifetime_.guard([this, asked, longest_turn](std::shared_ptr<Turn> turn) {
        turn_ = std::move(turn);
        turn_timer_.start(longest_turn, [this] { turn_->release_slot(); });
        ask(*asked);
      }),
      lifetime_.guard([this, workers, lane, asked](const Failure&) {
        turn_timer_.start(std::chrono::seconds(1),
                          [=, this] { ask_in_turn(workers, lane, *asked); });
      }));
}

void AsyncEngine::send() {
  try {
    if (!process_.send_more()) {
      watch_.when_writable([this] { send(); });
    }
  } catch (const EngineError& error) {
    timer_.start({}, [this, cause = std::string(error.what())] { fault(cause); });
  }
}

void AsyncEngine::receive() {
  std::optional<protocol::Reply> reply;
  try {
    reply = process_.receive();
  } catch (const EngineError& error) {
    fault(error.what());
    return;
  }
  watch_.when_readable([this] { receive(); });
  if (reply) {
    is_busy_ = false;
    if (std::exchange(turn_, nullptr)) {
      turn_timer_.cancel();
    }
    timer_.start(idle_check_time_, [this] { check_for_spinning(); });
    const auto on_reply = callbacks_.on_reply;  // It is copied, since it may destroy this.
    on_reply(std::move(*reply));
  }
}

// An engine with nothing to do sits in a read, where its processor time stands still.
void AsyncEngine::check_for_spinning() {
  timer_.start(idle_check_time_, [this, before = process_.processor_time()] {
    if (process_.processor_time() - before > std::chrono::milliseconds(1)) {
      fault("the engine kept running with nothing to do");
    }
  });
}

void AsyncEngine::fault(const std::string& cause) const {
  const auto on_fault = callbacks_.on_fault;
  on_fault(cause);
}

}  // namespace gloam::daemon
