#include "web-scoreboard/watch/broadcasts.hpp"

#include <utility>

#include "sql/store/audiences.hpp"
#include "web-scoreboard/watch/broadcast.hpp"
#include "web-scoreboard/watch/live_wall.hpp"

namespace gloam::web {

Broadcasts::Broadcasts(const daemon::Workers& workers, daemon::EngineArchive& archive,
                       daemon::Gate& gate)
    : workers_(workers),
      sandbox_(archive.sandbox()),
      gate_(gate),
      follower_(workers, archive),
      screen_follower_(workers, daemon::Lane::site_polls),
      poll_(workers, daemon::Lane::site_polls, std::chrono::milliseconds(500),
            [this] { find_tracked_games(); }),
      reporter_(sql::new_reporter()),
      guest_poll_(workers, daemon::Lane::site_polls, std::chrono::seconds(1),
                  [this] { report_guests(); }),
      wall_(std::make_unique<LiveWall>(workers, *this)) {}

Broadcasts::~Broadcasts() = default;

std::shared_ptr<Broadcast> Broadcasts::tune(const daemon::Requester& requester,
                                            std::int64_t game_id, const std::string& panel) {
  std::erase_if(on_air_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Broadcast>& entry = on_air_[{game_id, panel}];
  std::shared_ptr<Broadcast> broadcast = entry.lock();
  if (!broadcast || broadcast->presence() == Broadcast::Presence::withheld) {
    using enum daemon::Gate::Viewing;
    const daemon::Gate::Ticket ticket =
        gate_.admit_viewer(requester, panel.empty() ? first_of_game : extra);
    broadcast =
        sql::is_sitting(game_id)
            ? std::make_shared<Broadcast>(workers_.loop(), screen_follower_, -game_id, ticket)
            : std::make_shared<Broadcast>(workers_.on_behalf_of(requester), follower_, sandbox_,
                                          game_id, panel, ticket);
    entry = broadcast;
  }
  return broadcast;
}

std::shared_ptr<void> Broadcasts::track(std::int64_t account_id,
                                        std::function<void(std::int64_t)> on_game) {
  poll_.wake();
  return trackers_.add({account_id, std::move(on_game)});
}

std::shared_ptr<void> Broadcasts::attend(std::int64_t game_id,
                                         std::shared_ptr<const Broadcast> broadcast) {
  guest_poll_.wake();
  return guests_.add({game_id, std::move(broadcast)});
}

void Broadcasts::report_guests() {
  const bool had_guests = std::exchange(has_reported_guests_, guests_.count() > 0);
  if (!had_guests && !has_reported_guests_) {
    return;
  }
  sql::Attendance attendance;
  guests_.for_each([&](const Guest& guest) {
    if (guest.broadcast->presence() != Broadcast::Presence::opening) {
      ++attendance[{{guest.game_id, guest.broadcast->delay().count() > 0}, ""}];
    }
  });
  guest_poll_.ask(
      [reporter = reporter_, attendance](sql::Connection& database) {
        sql::report_attendance(database, reporter, attendance);
        return true;
      },
      [](bool) {});
}

void Broadcasts::find_tracked_games() {
  using GameByAccount = std::map<std::int64_t, std::int64_t>;
  GameByAccount none;
  trackers_.for_each([&](const Tracker& tracker) { none[tracker.account_id] = 0; });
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
        for (const sql::GameOnShow& game : sql::games_on_show_of(database, accounts)) {
          games[game.account_id] = game.id;
        }
        return games;
      },
      [this](const GameByAccount& games) {
        trackers_.for_each([&](const Tracker& tracker) {
          if (const auto found = games.find(tracker.account_id); found != games.end()) {
            tracker.on_game(found->second);
          }
        });
      });
}

}  // namespace gloam::web
