#include "daemon/lobby/page.hpp"

#include "daemon/system/text.hpp"

namespace gloam::daemon {

void Page::on_input(const Input& input) {
  if (const auto key = plain_key(input)) {
    on_key(*key);
  }
}

void Page::on_failure(const Failure& failure) { visit_.say(as_sentence(failure.message)); }

void Page::finish_fetch(const Task& task) {
  const LoopShare::Charge charge(visit_.loop_share());
  --fetch_count_;
  try {
    task();
  } catch (const Refusal& refusal) {
    on_failure({.message = refusal.what(), .is_refusal = true});
  }
  visit_.proceed();
}

}  // namespace gloam::daemon
