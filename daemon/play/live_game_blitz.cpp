#include "daemon/base/system/logging.hpp"
#include "daemon/play/blitz/blitz_timekeeper.hpp"
#include "daemon/play/live_game.hpp"
#include "daemon/play/node.hpp"

namespace gloam::daemon {

// The part of LiveGame that only a game against the clock needs.

void LiveGame::play_against_clock(Loop& loop, const BlitzRules& rules, bool is_takeover) {
  if (!protocol::lists(so_far().engine.hello.text("events"), "time_out")) {
    log_warning("game " + std::to_string(id()) + " has no clock: its rules know no time-outs");
    return;
  }
  blitz_ = std::make_unique<BlitzTimekeeper>(loop, rules, *so_far().survey, is_takeover,
                                             [this] { advance(); });
}

void LiveGame::stop_clock() {
  if (blitz_) {
    blitz_->stop_for_good();
  }
}

void LiveGame::update_clock() {
  if (!blitz_ || is_closed()) {
    return;
  }
  if (store_->is_unreachable()) {
    blitz_->stop(Node::longest_silence);
  } else if (phase_ != Phase::unattached && !ending_ && !is_writing() && engine_.has_shown_all()) {
    blitz_->run(status_.number("turns"));
  } else {
    blitz_->stop();
  }
}

bool LiveGame::settle_clock() {
  if (!blitz_ || phase_ == Phase::unattached || ending_ || leaving_ || wants_to_leave_ ||
      !engine_.has_shown_all() || store_->is_unreachable()) {
    return false;
  }
  if (protocol::Log events = blitz_->take_due_events(); !events.empty()) {
    commit(std::move(events));
  }
  return is_writing();
}

}  // namespace gloam::daemon
