// What a live game does only for a seat in a party. Each seat has a live game and an engine of its
// own, on any node, and all of them follow the one log.

#include <algorithm>

#include "daemon/play/live_game.hpp"

namespace gloam::daemon {

void LiveGame::hear(std::uint32_t first_event, const protocol::Log& committed) {
  if (phase_ == Phase::unattached || first_event > engine_.event_count()) {
    has_news_ = true;
  } else if (!is_closed()) {
    take_committed(first_event, committed);
  }
  if (phase_ != Phase::unattached) {
    advance();
  }
}

void LiveGame::note_log_length(std::uint32_t event_count) {
  if (event_count > engine_.event_count()) {
    hear(event_count, {});
  }
}

// A notice is lost if the database is away when it is sent.
void LiveGame::poll_for_news() {
  news_timer_.start(std::chrono::seconds(3), [this] {
    has_news_ = has_news_ || !store_->is_unreachable();
    poll_for_news();
    advance();
  });
}

void LiveGame::note_partys_events(const protocol::Log& events) {
  last_event_time_ = Clock::now();
  if (protocol::count_events(events, protocol::EventKind::checkpoint) > 0) {
    unlogged_checkpoint_.reset();
  }
  if (protocol::count_events(events, protocol::EventKind::voided) > 0) {
    engine_.restart(terminal_kind_);
  }
}

bool LiveGame::settle_party() {
  // An engine remembers only its last few checkpoints.
  constexpr std::uint32_t oldest_checkpoint = 128;
  if (!party_clock_ || phase_ == Phase::unattached || ending_ || leaving_ || wants_to_leave_ ||
      needs_diagnosis_) {
    return false;
  }
  if (store_->is_unreachable()) {
    party_clock_->start_again();
  }
  const auto checkpoint = std::exchange(unlogged_checkpoint_, std::nullopt);
  if (const auto time_out = party_clock_->take_time_out()) {
    commit({*time_out});
  } else if (checkpoint && engine_.event_count() - checkpoint->event < oldest_checkpoint) {
    append({protocol::checkpoint_event(*checkpoint, engine_.event_count())}, {});
  } else if (is_ready_for_keys()) {
    take_keys();  // Their commit brings the news too.
  }
  if (has_news_ && !is_writing() && !is_closed()) {
    append({}, {});
  }
  return is_writing();
}

}  // namespace gloam::daemon
