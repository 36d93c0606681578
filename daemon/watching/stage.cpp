#include "daemon/watching/stage.hpp"

#include <set>

#include "daemon/system/text.hpp"

namespace gloam::daemon {

const sql::Crowd& House::crowd_at(const sql::StageId& stage) const {
  static const sql::Crowd nobody;
  const auto found = crowds.find(stage);
  return found == crowds.end() ? nobody : found->second;
}

Stage::Stage(const House& house, sql::StageId id)
    : house_(house), id_(id), round_timer_(house.loop) {
  for (const auto& [stage, line] : house.recent_chat) {
    if (stage == id) {
      hear_chat(line);
    }
  }
}

void Stage::tell_watchers() {
  if (watcher_count_ > 0) {
    mark_stale();
  }
}

void Stage::tell_committed(const protocol::Log& events) {
  for (const auto& [spectator, seat] : seats_) {
    spectator->on_committed(events);
  }
}

void Stage::join(Spectator& spectator, Role role, std::string name) {
  seats_[&spectator] = {.role = role, .name = std::move(name)};
  watcher_count_ += role == Role::watcher ? 1 : 0;
  mark_stale();
}

void Stage::leave(Spectator& spectator) {
  watcher_count_ -= seats_.at(&spectator).role == Role::watcher ? 1 : 0;
  seats_.erase(&spectator);
  mark_stale();
}

std::string Stage::audience() const {
  constexpr std::size_t most_named = 30;
  std::set<std::string> names = house_.crowd_at(id_).names;
  std::size_t guests = house_.crowd_at(id_).guests;
  for (const auto& [spectator, seat] : seats_) {
    if (seat.role == Role::watcher && seat.name.empty()) {
      ++guests;
    } else if (seat.role == Role::watcher) {
      names.insert(seat.name);
    }
  }
  std::vector<std::string> parts(names.begin(), names.end());
  if (parts.size() > most_named) {
    parts.resize(most_named);
    parts.push_back(std::to_string(names.size() - most_named) + " more");
  }
  if (guests > 0) {
    parts.push_back(guests == 1 ? "a guest" : std::to_string(guests) + " guests");
  }
  return joined(parts, ", ");
}

void Stage::count_into(sql::Attendance& attendance) const {
  for (const auto& [spectator, seat] : seats_) {
    if (seat.role == Role::watcher) {
      ++attendance[{id_, seat.name}];
    }
  }
}

void Stage::recheck_audience() {
  for (const auto& [spectator, seat] : seats_) {
    spectator->on_audience_rules_changed();
  }
}

void Stage::hear_chat(ChatLine line) {
  constexpr std::size_t most_lines = 100;
  if (chat_.size() == most_lines) {
    chat_.pop_front();
  }
  chat_.push_back(std::move(line));
  mark_stale();
}

void Stage::mark_stale(const std::optional<ViewKey>& view) {
  for (auto& [spectator, seat] : seats_) {
    seat.is_stale = seat.is_stale || !view || seat.view == view;
  }
  needs_round_ = true;
  if (!std::exchange(is_telling_, true)) {
    house_.loop.post(lifetime_.guard([this] { tell_next(nullptr); }));
  }
}

// One spectator in each turn of the loop, so that a key never waits behind a crowd. A crowd also
// gets a rest after each round, in which it skips frames.
void Stage::tell_next(Spectator* last) {
  const auto self = shared_from_this();  // the last spectator may leave when told
  needs_round_ = needs_round_ && last != nullptr;
  auto seat = seats_.upper_bound(last);
  while (seat != seats_.end() && !seat->second.is_stale) {
    ++seat;
  }
  if (seat != seats_.end()) {
    seat->second.is_stale = false;
    house_.loop.post(lifetime_.guard([this, told = seat->first] { tell_next(told); }));
    seat->first->on_stage_changed();
    return;
  }
  round_timer_.start(std::chrono::milliseconds(watcher_count_ / 10), [this] {
    is_telling_ = needs_round_;
    if (is_telling_) {
      tell_next(nullptr);
    }
  });
}

}  // namespace gloam::daemon
