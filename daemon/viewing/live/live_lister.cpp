#include "daemon/viewing/live/live_lister.hpp"

#include <algorithm>

namespace gloam::daemon {

LiveLister::LiveLister(const Workers& workers, const LiveFeeds& feeds, std::int64_t node_id)
    : feeds_(feeds),
      node_id_(node_id),
      poll_(workers, feeds.lanes().polls, std::chrono::seconds(1), [this] { ask_database(); }) {
  poll_.wake();
}

void LiveLister::ask_database() {
  poll_.ask(
      [node_id = node_id_, reporter = feeds_.reporter()](sql::Connection& database) {
        const auto games = sql::games_at_other_nodes(database, node_id);
        return FromDatabase{std::vector<LiveRow>(games.begin(), games.end()),
                            sql::public_players_at(database, node_id),
                            sql::crowds_elsewhere(database, reporter)};
      },
      [this](FromDatabase found) { known_ = std::move(found); });
}

// A short list is always fresh. A long one is kept for up to a second, which bounds the share of
// the loop's time that making it can take.
std::shared_ptr<const LiveList> LiveLister::list() {
  if (list_ && Clock::now() < list_expiry_) {
    return list_;
  }
  const auto feeds = feeds_.all();
  std::vector<LiveRow> games;
  games.reserve(feeds.size() + known_.games_elsewhere.size());
  for (const auto& feed : feeds) {
    if (const auto game = feed->played_here();
        game && known_.public_players.contains(game->player)) {
      games.emplace_back(*game);
    }
  }
  games.insert(games.end(), known_.games_elsewhere.begin(), known_.games_elsewhere.end());
  for (LiveRow& game : games) {
    if (const auto feed = feeds_.find(game.id)) {
      game.watcher_count = feed->watcher_count();
    } else if (const auto crowd = known_.crowds.find({game.id}); crowd != known_.crowds.end()) {
      game.watcher_count = crowd->second.count;
    }
  }
  const auto cost = static_cast<int>(std::min<std::size_t>(games.size() + feeds.size(), 2000));
  list_expiry_ = Clock::now() + cost * std::chrono::microseconds(500);
  list_ = std::make_shared<LiveList>(std::move(games));
  return list_;
}

std::optional<sql::GameInPlay> LiveLister::played_here(sql::LiveId id) const {
  const auto feed = feeds_.find(id);
  return feed ? feed->played_here() : std::nullopt;
}

void LiveLister::update_from_feeds(sql::GameList& games) const {
  for (sql::GameSummary& game : games) {
    const bool is_hidden = game.is_private() && game.state != "live";
    if (game.has_ended() || is_hidden) {
      continue;
    }
    if (const auto here = played_here(sql::LiveId::of_game(game.id))) {
      for (const auto& [name, value] : here->status) {
        game.facts.set(name, value);
      }
    }
  }
}

void LiveLister::update_from_feeds(std::vector<sql::GameInPlay>& games) const {
  for (sql::GameInPlay& game : games) {
    if (auto here = played_here(game.id)) {
      game = std::move(*here);
    }
  }
}

}  // namespace gloam::daemon
