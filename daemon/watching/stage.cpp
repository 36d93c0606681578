#include "daemon/watching/stage.hpp"

#include <algorithm>
#include <set>

#include "daemon/system/text.hpp"

namespace gloam::daemon {

const sql::Crowd& House::crowd_at(const sql::StageId& stage) const {
  static const sql::Crowd nobody;
  const auto found = crowds.find(stage);
  return found == crowds.end() ? nobody : found->second;
}

Stage::Stage(const House& house, sql::StageId id)
    : house_(house), id_(id), rounds_{Round(house.loop), Round(house.loop)} {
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

void Stage::join(Spectator& spectator, Role role, std::string name, std::string address) {
  constexpr int few = 4;
  rounds_.at(++seats_by_address_[address] <= few ? 0 : 1).members.insert(&spectator);
  seats_[&spectator] = {.role = role, .name = std::move(name), .address = std::move(address)};
  watcher_count_ += role == Role::watcher ? 1 : 0;
  mark_stale();
}

void Stage::leave(Spectator& spectator) {
  watcher_count_ -= seats_.at(&spectator).role == Role::watcher ? 1 : 0;
  if (const std::string& address = seats_.at(&spectator).address;
      --seats_by_address_[address] == 0) {
    seats_by_address_.erase(address);
  }
  for (Round& round : rounds_) {
    round.members.erase(&spectator);
  }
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
  for (Round& round : rounds_) {
    round.is_needed_again = true;
    if (!round.members.empty() && !std::exchange(round.is_under_way, true)) {
      house_.loop.post(lifetime_.guard([this, &round] { tell_next(round, nullptr); }));
    }
  }
}

// One spectator in each turn of the loop, so that a key never waits behind a crowd. A crowd also
// gets a rest after each round, in which it skips frames.
void Stage::tell_next(Round& round, Spectator* last) {
  const auto self = shared_from_this();  // the last spectator may leave when told
  round.is_needed_again = round.is_needed_again && last != nullptr;
  const auto next = std::find_if(round.members.upper_bound(last), round.members.end(),
                                 [this](Spectator* member) { return seats_.at(member).is_stale; });
  if (next != round.members.end()) {
    Spectator* const told = *next;
    seats_.at(told).is_stale = false;
    house_.loop.post(lifetime_.guard([this, &round, told] { tell_next(round, told); }));
    told->on_stage_changed();
    return;
  }
  round.rest_timer.start(std::chrono::milliseconds(round.members.size() / 10), [this, &round] {
    round.is_under_way = round.is_needed_again;
    if (round.is_under_way) {
      tell_next(round, nullptr);
    }
  });
}

}  // namespace gloam::daemon
