#include "daemon/guests/engine/life/seekable_log.hpp"

namespace gloam::guest_engine {
namespace {

constexpr std::uint32_t most_events_per_seek = 512;
constexpr std::size_t most_state_bytes = 64 << 20;
constexpr std::size_t most_kept_cells = 1'000'000;

}  // namespace

void SeekableLog::append(std::string_view encoded_events) {
  std::ranges::move(protocol::decode_events(encoded_events), std::back_inserter(log_));
}

bool SeekableLog::is_before_key(std::uint32_t position) const {
  return position == length() || log_[position].kind == protocol::EventKind::key ||
         log_[position].kind == protocol::EventKind::input;
}

// A later state that is already known also spares the sittings before it.
void SeekableLog::go_back_to(std::uint32_t goal) {
  const auto after = states_.lower_bound(goal);
  const std::uint32_t start = after == states_.begin() ? 0 : std::prev(after)->first;
  if (goal < life_->event_count() || start > life_->event_count()) {
    restart_();
    if (start > 0) {
      life_->resume(states_.at(start));
    }
  }
}

bool SeekableLog::seek(std::uint32_t position,
                       const std::function<void(const protocol::Event&)>& apply) {
  while (!is_before_key(position)) {
    ++position;
  }
  if (screens_.contains(position)) {
    position_ = position;
    return true;
  }
  go_back_to(position);
  const std::uint32_t end = std::min(position, life_->event_count() + most_events_per_seek);
  for (position_ = life_->event_count(); position_ < end;) {
    const protocol::Event& event = log_[position_];
    if (event.kind == protocol::EventKind::attach && state_bytes_ < most_state_bytes &&
        !states_.contains(position_)) {
      if (std::string state = life_->state(); !state.empty()) {
        state_bytes_ += (states_[position_] = std::move(state)).size();
      }
    }
    apply(event);
    ++position_;
    const std::size_t most_screens = most_kept_cells / (life_->screen().cells().size() + 1);
    if (position - position_ < most_screens && is_before_key(position_)) {
      screens_.insert_or_assign(position_, life_->screen());
    }
    while (screens_.size() > most_screens) {
      screens_.erase(screens_.rbegin()->first > position ? std::prev(screens_.end())
                                                         : screens_.begin());
    }
  }
  return position_ == position;
}

const protocol::Screen& SeekableLog::screen() const {
  const auto kept = screens_.find(position_);
  return kept == screens_.end() ? life_->screen() : kept->second;
}

}  // namespace gloam::guest_engine
