#include "daemon/lobby/page.hpp"

#include "daemon/system/text.hpp"

namespace gloam::daemon {

void Page::on_failure(const Failure& failure) {
  is_busy_ = false;
  visit_.say(as_sentence(failure.message));
  visit_.proceed();
}

}  // namespace gloam::daemon
