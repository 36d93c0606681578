#include "daemon/viewing/live/live_feed.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

const sql::Crowd& FeedContext::crowd_at(const sql::FeedId& feed) const {
  static const sql::Crowd nobody;
  const auto found = crowds.find(feed);
  return found == crowds.end() ? nobody : found->second;
}

LiveFeed::LiveFeed(const FeedContext& context, sql::FeedId id)
    : context_(context), id_(id), rounds_{Round(context.loop), Round(context.loop)} {
  for (const auto& [feed, line] : context.recent_chat) {
    if (feed == id) {
      hear_chat(line);
    }
  }
}

void LiveFeed::join(FeedListener& listener, Role role, std::string name, std::string address) {
  constexpr int few = 4;
  rounds_.at(++members_by_address_[address] <= few ? 0 : 1).listeners.insert(&listener);
  members_[&listener] = {.role = role, .name = std::move(name), .address = std::move(address)};
  player_count_ += role == Role::player ? 1 : 0;
  watcher_count_ += role == Role::watcher ? 1 : 0;
  mark_stale();
}

void LiveFeed::leave(FeedListener& listener) {
  const Member member = members_.extract(&listener).mapped();
  player_count_ -= member.role == Role::player ? 1 : 0;
  watcher_count_ -= member.role == Role::watcher ? 1 : 0;
  if (--members_by_address_[member.address] == 0) {
    members_by_address_.erase(member.address);
  }
  for (Round& round : rounds_) {
    round.listeners.erase(&listener);
  }
  mark_stale();
}

std::string LiveFeed::audience() const {
  constexpr std::size_t most_named = 30;
  std::set<std::string> names = context_.crowd_at(id_).names;
  std::size_t visitors = context_.crowd_at(id_).visitors;
  for (const auto& [listener, member] : members_) {
    if (member.role == Role::watcher && member.name.empty()) {
      ++visitors;
    } else if (member.role == Role::watcher) {
      names.insert(member.name);
    }
  }
  std::vector<std::string> parts(names.begin(), names.end());
  if (parts.size() > most_named) {
    parts.resize(most_named);
    parts.push_back(std::to_string(names.size() - most_named) + " more");
  }
  if (visitors > 0) {
    parts.push_back(visitors == 1 ? "a visitor" : std::to_string(visitors) + " visitors");
  }
  return joined(parts, ", ");
}

void LiveFeed::count_into(sql::Attendance& attendance) const {
  for (const auto& [listener, member] : members_) {
    if (member.role == Role::watcher) {
      ++attendance[{id_, member.name}];
    }
  }
}

void LiveFeed::set_public_access(const std::optional<sql::PublicAccess>& access) {
  if (std::exchange(public_access_, access) != access && access) {
    recheck_audience();
  }
}

void LiveFeed::mark_damaged() {
  is_damaged_ = true;
  recheck_audience();
}

void LiveFeed::recheck_audience() {
  const auto self = shared_from_this();  // The last listener may leave when told.
  const auto delayed = delayed_feed();
  for (const auto& [listener, member] : std::map(members_)) {
    if (members_.contains(listener)) {
      listener->on_access_changed();
    }
  }
  if (delayed) {
    delayed->recheck_audience();
  }
}

void LiveFeed::hear_chat(ChatLine line) {
  constexpr std::size_t most_lines = 100;
  if (chat_.size() == most_lines) {
    chat_.pop_front();
  }
  chat_.push_back(std::move(line));
  mark_stale();
}

void LiveFeed::tell_committed(const protocol::Log& events) {
  for (const auto& [listener, member] : members_) {
    listener->on_committed(events);
  }
}

void LiveFeed::mark_stale(const Picture* picture) {
  for (auto& [listener, member] : members_) {
    member.is_stale = member.is_stale || picture == nullptr || member.picture == picture;
  }
  for (Round& round : rounds_) {
    round.is_needed_again = true;
    if (!round.listeners.empty() && !std::exchange(round.is_under_way, true)) {
      context_.loop.post(lifetime_.guard([this, &round] { tell_next(round, nullptr); }));
    }
  }
}

// One listener is told in each turn of the loop, so that a key never waits behind many watchers.
// The pause after a round grows with their number, so they then skip frames.
void LiveFeed::tell_next(Round& round, FeedListener* last) {
  const auto self = shared_from_this();  // The last listener may leave when told.
  round.is_needed_again = round.is_needed_again && last != nullptr;
  const auto next =
      std::find_if(round.listeners.upper_bound(last), round.listeners.end(),
                   [this](FeedListener* listener) { return members_.at(listener).is_stale; });
  if (next != round.listeners.end()) {
    FeedListener* const told = *next;
    members_.at(told).is_stale = false;
    context_.loop.post(lifetime_.guard([this, &round, told] { tell_next(round, told); }));
    told->on_feed_changed();
    return;
  }
  // A viewer slows down by itself in an overload, so that its engine rests too.
  const auto least_rest =
      log() == nullptr ? context_.overload.frame_gap() : std::chrono::milliseconds(0);
  round.rest_timer.start(
      std::max(std::chrono::milliseconds(round.listeners.size() / 10), least_rest), [this, &round] {
        round.is_under_way = round.is_needed_again;
        if (round.is_under_way) {
          tell_next(round, nullptr);
        }
      });
}

}  // namespace gloam::daemon
