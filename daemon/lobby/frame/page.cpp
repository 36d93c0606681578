#include "daemon/lobby/frame/page.hpp"

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

void Page::on_input(const Input& input) {
  if (const auto key = plain_key(input)) {
    on_key(*key);
  }
}

void Page::on_failure(const Failure& failure) { session_.say(as_sentence(failure.message)); }

void Page::finish_fetch(const Task& task) {
  --fetch_count_;
  handle_event(task);
}

void Page::handle_event(const Task& task) {
  const LoopShare::Charge charge(session_.loop_share());
  try {
    task();
  } catch (const Refusal& refusal) {
    on_failure({.message = refusal.what(), .is_refusal = true});
  }
  session_.proceed();
}

void Page::redraw_every(std::chrono::seconds period, bool is_talk) {
  redraw_timer_.start(period, [this, period, is_talk] {
    redraw_every(period, is_talk);
    if (is_talk || !session_.is_spoken()) {
      session_.proceed();
    }
  });
}

}  // namespace gloam::daemon
