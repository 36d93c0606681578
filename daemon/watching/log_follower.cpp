#include "daemon/watching/log_follower.hpp"

#include <array>
#include <utility>

#include "daemon/verifier/stored_games.hpp"
#include "sql/store/game_records.hpp"

namespace gloam::daemon {
namespace {

using Presence = LogFollower::Presence;

struct OpenedLog {
  /// Still `opening` if the database is away.
  Presence presence = Presence::opening;
  std::optional<GameSoFar> game;
};

Presence presence_in(const sql::LogNews& news) {
  if (!news.is_watchable) {
    return Presence::withheld;
  }
  if (news.has_ended) {
    return Presence::ended;
  }
  return news.is_live ? Presence::live : Presence::left;
}

OpenedLog open_log(sql::Connection& database, EngineArchive& archive, std::int64_t game_id) {
  try {
    sql::LogNews news = sql::news_after(database, std::array{sql::LogPlace{game_id}}).at(0);
    if (!news.is_watchable) {
      return {Presence::withheld};
    }
    const sql::GameSummary summary = sql::find_game(database, game_id).value();
    GameSoFar game{.engine = archived_engine(database, archive, summary),
                   .setup = sql::secret_setup(database, summary),
                   .encoded_log = std::exchange(news.encoded_events, {})};
    game.survey.emplace().extend(game.encoded_log);
    return {presence_in(news), std::move(game)};
  } catch (const sql::DatabaseError&) {
    return {};
  }
}

}  // namespace

struct LogFollower::Following {
  void change_to(Presence next) {
    place.has_ending = next == Presence::ended;
    if (std::exchange(presence, next) != next) {
      callbacks.on_presence(next);
    }
  }

  void hear(const sql::LogNews& news) {
    protocol::Log events;
    try {
      events = protocol::decode_events(news.encoded_events);
    } catch (const protocol::FormatError&) {
      change_to(Presence::unreadable);
      return;
    }
    if (!events.empty()) {
      place.event_count += static_cast<std::uint32_t>(events.size());
      callbacks.on_committed(events);
    }
    change_to(presence_in(news));
  }

  sql::LogPlace place;
  Callbacks callbacks;
  Presence presence = Presence::opening;
  bool is_being_opened = false;
};

LogFollower::LogFollower(Loop& loop, Workers& workers, EngineArchive& archive)
    : workers_(workers),
      archive_(archive),
      poll_(loop, workers, std::chrono::milliseconds(50), [this] { ask_for_news(); }) {}

std::shared_ptr<void> LogFollower::follow(std::int64_t game_id, Callbacks callbacks) {
  auto following = std::make_shared<Following>(Following{{game_id}, std::move(callbacks)});
  followings_.push_back(following);
  poll_.wake();
  return following;
}

// Apart from the poll, so that a long log holds up no other game.
void LogFollower::open(const std::shared_ptr<Following>& following) {
  const auto arrive = [weak = std::weak_ptr(following)](OpenedLog opened) {
    if (const auto waiting = weak.lock()) {
      waiting->is_being_opened = false;
      if (opened.game) {
        waiting->place.event_count = opened.game->survey->event_count;
        waiting->callbacks.on_opened(std::move(*opened.game));
      }
      waiting->change_to(opened.presence);
    }
  };
  following->is_being_opened = true;
  workers_.run([&archive = archive_, id = following->place.game_id](
                   sql::Connection& database) { return open_log(database, archive, id); },
               arrive, [arrive](const Failure&) { arrive({Presence::unreadable}); });
}

void LogFollower::ask_for_news() {
  std::erase_if(followings_, [](const auto& weak) {
    const auto following = weak.lock();
    return !following || following->presence >= Presence::withheld;
  });
  if (followings_.empty()) {
    return;
  }
  Followings asking;
  std::vector<sql::LogPlace> places;
  for (const auto& weak : followings_) {
    const auto following = weak.lock();
    if (following->presence != Presence::opening) {
      asking.push_back(weak);
      places.push_back(following->place);
    } else if (!following->is_being_opened) {
      open(following);
    }
  }
  poll_.ask([places](sql::Connection& database) { return sql::news_after(database, places); },
            [asking](const std::vector<sql::LogNews>& news) {
              for (std::size_t index = 0; index < asking.size(); ++index) {
                if (const auto following = asking[index].lock()) {
                  following->hear(news.at(index));
                }
              }
            });
}

}  // namespace gloam::daemon
