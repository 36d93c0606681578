#include "web-scoreboard/watch/player_tracker.hpp"

#include <map>
#include <vector>

#include "sql/store/viewing/watching.hpp"

namespace gloam::web {

PlayerTracker::PlayerTracker(const daemon::Workers& workers)
    : poll_(workers, daemon::Lane::site_polls, std::chrono::milliseconds(500),
            [this] { find_games(); }) {}

std::shared_ptr<void> PlayerTracker::track(std::int64_t account_id, OnGame on_game) {
  poll_.wake();
  return tracked_.add({account_id, std::move(on_game)});
}

void PlayerTracker::find_games() {
  using GameByAccount = std::map<std::int64_t, std::optional<sql::LiveId>>;
  GameByAccount none;
  tracked_.for_each([&](const Tracked& tracked) { none.try_emplace(tracked.account_id); });
  if (none.empty()) {
    return;
  }
  poll_.ask(
      [none](sql::Connection& database) {
        std::vector<std::int64_t> accounts;
        for (const auto& [account, game] : none) {
          accounts.push_back(account);
        }
        GameByAccount games = none;
        for (const sql::PublicGame& game : sql::public_games_of(database, accounts)) {
          games[game.account_id] = game.id;
        }
        return games;
      },
      [this](const GameByAccount& games) {
        tracked_.for_each([&](const Tracked& tracked) {
          if (const auto found = games.find(tracked.account_id); found != games.end()) {
            tracked.on_game(found->second);
          }
        });
      });
}

}  // namespace gloam::web
