#include "daemon/viewing/live/live_list.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

std::int64_t rank_in_list(const LiveRow& game, LiveList::Order order) {
  const std::array<std::int64_t, 8> numbers{0,
                                            0,
                                            -game.depth,
                                            -game.turns,
                                            game.health,
                                            game.idle_seconds(),
                                            -static_cast<std::int64_t>(game.watcher_count),
                                            -drama_of(game)};
  return numbers.at(static_cast<std::size_t>(order));
}

}  // namespace

LiveRow::LiveRow(const sql::GameInPlay& game)
    : id(game.id),
      player(game.player),
      is_withheld(game.is_withheld),
      title(game.status.has("title")                           ? game.status.text("title")
            : game.id.is_sitting() || game.status.has("guest") ? game.status.text("place")
                                                               : ""),
      background(game.status.text("background")),
      place(game.status.text("place")),
      depth(std::max<std::int64_t>(game.status.number("depth"), 0)),
      turns(std::max<std::int64_t>(game.status.number("turns"), 0)),
      health(game.status.number("health")),
      max_health(game.status.number("max_health")),
      danger(std::clamp<std::int64_t>(game.status.number("danger"), 0, 100)),
      moved_at(Clock::now() - std::chrono::seconds(game.idle_seconds)) {}

std::int64_t LiveRow::idle_seconds() const {
  return std::chrono::floor<std::chrono::seconds>(Clock::now() - moved_at).count();
}

// Danger fades slowly and idleness costs only so much, so a player who thinks at the brink of
// death stays ahead of every safe game for minutes, and of an idle safe one for good.
std::int64_t drama_of(const LiveRow& game) {
  constexpr std::int64_t halving_seconds = 60;
  constexpr std::int64_t most_idle_cost = 30;
  const std::int64_t idle = game.idle_seconds();
  return game.danger * halving_seconds / (halving_seconds + idle) - std::min(idle, most_idle_cost);
}

LiveList::LiveList(std::vector<LiveRow> games) : games_(std::move(games)) {
  std::ranges::stable_sort(games_, {}, &LiveRow::id);
  const auto repeats = std::ranges::unique(games_, {}, &LiveRow::id);
  games_.erase(repeats.begin(), repeats.end());
}

const LiveRow* LiveList::find(sql::LiveId game_id) const {
  const auto found = std::ranges::lower_bound(games_, game_id, {}, &LiveRow::id);
  return found != games_.end() && found->id == game_id ? &*found : nullptr;
}

const LiveRow& LiveList::at(Order order, std::size_t place) const {
  return games_[ranking(order).index_by_place.at(place)];
}

std::size_t LiveList::place_of(Order order, const LiveRow& game) const {
  return ranking(order).place_by_index.at(static_cast<std::size_t>(&game - games_.data()));
}

const LiveList::Ranking& LiveList::ranking(Order order) const {
  const auto [entry, is_new] = rankings_.try_emplace(order);
  Ranking& made = entry->second;
  if (!is_new) {
    return made;
  }
  std::vector<std::tuple<std::int64_t, std::string, std::size_t>> keys;
  keys.reserve(games_.size());
  for (const LiveRow& game : games_) {
    keys.emplace_back(rank_in_list(game, order),
                      (order == Order::character ? game.background : "") + lower_case(game.player),
                      keys.size());
  }
  std::ranges::sort(keys);
  made.index_by_place.resize(keys.size());
  made.place_by_index.resize(keys.size());
  for (std::size_t place = 0; place < keys.size(); ++place) {
    made.index_by_place[place] = std::get<2>(keys[place]);
    made.place_by_index[std::get<2>(keys[place])] = place;
  }
  return made;
}

}  // namespace gloam::daemon
