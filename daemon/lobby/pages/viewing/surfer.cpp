#include "daemon/lobby/pages/viewing/surfer.hpp"

#include <algorithm>
#include <utility>

namespace gloam::daemon {

using namespace std::chrono_literals;

void Surfer::note_new_game() {
  watched_since_ = Clock::now();
  stop_shown_at_.reset();
}

// The viewing engine can be well behind the feed, so the time runs from its last picture.
void Surfer::note_presence(Presence presence, bool has_arrived) {
  if (presence == Presence::playing || presence != stop_shown_) {
    stop_shown_at_.reset();
  }
  if (presence != Presence::playing && !stop_shown_at_ && has_arrived) {
    stop_shown_ = presence;
    stop_shown_at_ = Clock::now();
  }
}

bool Surfer::is_showing_stop(const LiveFeed* feed) const {
  return feed != nullptr && feed->presence() != Presence::playing &&
         (!stop_shown_at_ || Clock::now() - *stop_shown_at_ < 4s);
}

const LiveRow* Surfer::choose(const LiveList& list, const LiveFeed* feed) {
  std::erase_if(refused_at_, [](const auto& entry) { return Clock::now() - entry.second > 30s; });
  const sql::LiveId current = feed != nullptr ? feed->id().game : sql::LiveId();
  const LiveRow* rival = nullptr;
  for (std::size_t place = 0; rival == nullptr && place < list.games().size(); ++place) {
    const LiveRow& game = list.at(LiveList::Order::drama, place);
    rival = game.id == current || refused_at_.contains(game.id) ? nullptr : &game;
  }
  bool is_outdone = false;
  // The list can hear of a death before the feed does. So a game that still moves is kept if it has
  // gone from the list, and a fall in its drama counts only the second time.
  if (const LiveRow* const game = list.find(current)) {
    const std::int64_t drama = drama_of(*game);
    const std::int64_t before = std::exchange(last_drama_, drama);
    is_outdone = rival != nullptr && Clock::now() - watched_since_ > 5s &&
                 drama_of(*rival) > std::max(drama, before) + 10;
  }
  const bool is_moving = feed != nullptr && feed->presence() == Presence::playing;
  return (is_moving ? is_outdone : !is_showing_stop(feed)) ? rival : nullptr;
}

}  // namespace gloam::daemon
