#include "game/engine/run/seekable_run.hpp"

#include <algorithm>

namespace gloam::engine {

SeekableRun::SeekableRun(const protocol::Setup& setup, bool keeps_snapshots)
    : setup_(setup), keeps_snapshots_(keeps_snapshots), end_{Run(setup)} {}

std::vector<protocol::Fields> SeekableRun::append(std::string_view encoded_events) {
  encoded_log_ += encoded_events;
  while (end_.log_offset < encoded_log_.size()) {
    step(end_);
    if (keeps_snapshots_) {
      consider_snapshot();
    }
  }
  return end_.run.take_milestones();
}

void SeekableRun::seek_events(std::int64_t events) {
  seek([&](const Run& run) { return run.events_applied() <= events; },
       [&](const Run& run) { return run.events_applied() < events; });
}

void SeekableRun::seek_turn(std::int64_t turn) {
  // A stored point at exactly this turn may not be the turn's first, so start before it.
  const Test is_short = [&](const Run& run) { return run.game().turns() < turn; };
  seek(is_short, is_short);
}

void SeekableRun::step(Place& place) const {
  protocol::Reader in(std::string_view(encoded_log_).substr(place.log_offset));
  place.run.apply(protocol::read_event({in, in, in, in}));
  place.log_offset = encoded_log_.size() - in.remaining();
}

void SeekableRun::consider_snapshot() {
  constexpr std::size_t most_snapshots = 64;
  const auto work_in = [](const Place& place) {
    return std::int64_t{place.run.events_applied()} + place.run.game().turns();
  };
  if (work_in(end_) - (snapshots_.empty() ? 0 : work_in(snapshots_.back())) < spacing_) {
    return;
  }
  snapshots_.push_back(end_);
  if (snapshots_.size() == most_snapshots) {
    for (std::size_t kept = 0; kept < most_snapshots / 2; ++kept) {
      snapshots_[kept] = std::move(snapshots_[2 * kept + 1]);
    }
    snapshots_.erase(snapshots_.begin() + most_snapshots / 2, snapshots_.end());
    spacing_ *= 2;
  }
}

void SeekableRun::seek(const Test& may_start, const Test& is_short) {
  if (chosen_ && !may_start(chosen_->run)) {
    chosen_.reset();
  }
  const auto past = std::ranges::partition_point(snapshots_, may_start, &Place::run);
  const Place* const nearest = may_start(end_.run)          ? &end_
                               : past == snapshots_.begin() ? nullptr
                                                            : &*std::prev(past);
  if (nearest != nullptr && (!chosen_ || chosen_->log_offset < nearest->log_offset)) {
    chosen_ = *nearest;
  } else if (!chosen_) {
    chosen_ = Place{Run(setup_)};
  }
  while (chosen_->log_offset < encoded_log_.size() && is_short(chosen_->run)) {
    step(*chosen_);
  }
}

}  // namespace gloam::engine
