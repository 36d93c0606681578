#include "daemon/watching/log_follower.hpp"

#include <array>
#include <utility>

#include "daemon/verifier/stored_games.hpp"
#include "daemon/watching/delay_line.hpp"
#include "sql/store/game_records.hpp"

namespace gloam::daemon {

/// What has been read of a log, shown or not.
struct LogReading {
  /// Returns the encoded events that may be shown now. Throws FormatError.
  std::string take_in(const sql::LogNews& news) {
    LogSurvey survey;
    survey.extend(news.encoded_events);
    place.event_count += survey.event_count;
    place.has_ending = news.has_ended;
    delay = news.delay;
    line.add(news.encoded_events);
    return line.take_older_than(delay);
  }

  LogFollower::Presence presence_in(const sql::LogNews& news) const {
    using enum LogFollower::Presence;
    if (line.shows_ending(news.has_ended)) {
      return ended;
    }
    return line.shows_player(news.is_live) ? live : left;
  }

  sql::LogPlace place;
  std::chrono::seconds delay{};
  DelayLine line;
};

namespace {

using Presence = LogFollower::Presence;

struct OpenedLog {
  /// Still `opening` if the database is away.
  Presence presence = Presence::opening;
  std::optional<GameSoFar> game;
  LogReading reading;
};

OpenedLog open_log(sql::Connection& database, EngineArchive& archive, std::int64_t game_id) {
  try {
    LogReading reading{.place = {game_id}};
    const sql::LogNews news = sql::news_after(database, std::array{reading.place}).at(0);
    if (!news.is_watchable) {
      return {Presence::withheld};
    }
    const sql::GameSummary summary = sql::find_game(database, game_id).value();
    GameSoFar game{.engine = archived_engine(database, archive, summary),
                   .setup = sql::secret_setup(database, summary),
                   .encoded_log = reading.take_in(news)};
    game.survey.emplace().extend(game.encoded_log);
    const Presence presence = reading.presence_in(news);
    return {presence, std::move(game), std::move(reading)};
  } catch (const sql::DatabaseError&) {
    return {};
  }
}

}  // namespace

struct LogFollower::Following {
  Following(Workers asker, std::int64_t game_id, Callbacks given)
      : workers(std::move(asker)), reading{.place = {game_id}}, callbacks(std::move(given)) {}

  void change_to(Presence next) {
    if (std::exchange(presence, next) != next) {
      callbacks.on_presence(next);
    }
  }

  void hear(const sql::LogNews& news) {
    if (!news.is_watchable) {
      change_to(Presence::withheld);
      return;
    }
    const std::chrono::seconds old_delay = reading.delay;
    protocol::Log events;
    try {
      events = protocol::decode_events(reading.take_in(news));
    } catch (const protocol::FormatError&) {
      change_to(Presence::unreadable);
      return;
    }
    if (reading.delay != old_delay) {
      callbacks.on_delay(reading.delay);
    }
    if (!events.empty()) {
      callbacks.on_committed(events);
    }
    change_to(reading.presence_in(news));
  }

  Workers workers;
  LogReading reading;
  Callbacks callbacks;
  Presence presence = Presence::opening;
  bool is_being_opened = false;
  Lifetime lifetime;
};

LogFollower::LogFollower(const Workers& workers, EngineArchive& archive)
    : archive_(archive),
      poll_(workers, Lane::site_polls, std::chrono::milliseconds(50), [this] { ask_for_news(); }) {}

std::shared_ptr<void> LogFollower::follow(const Workers& workers, std::int64_t game_id,
                                          Callbacks callbacks) {
  auto following = std::make_shared<Following>(workers, game_id, std::move(callbacks));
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
        waiting->reading = std::move(opened.reading);
        waiting->callbacks.on_delay(waiting->reading.delay);
        waiting->callbacks.on_opened(std::move(*opened.game));
      }
      waiting->change_to(opened.presence);
    }
  };
  following->is_being_opened = true;
  following->workers.during(following->lifetime)
      .run(
          Lane::downloads,
          [&archive = archive_, id = following->reading.place.game_id](sql::Connection& database) {
            return open_log(database, archive, id);
          },
          arrive,
          [arrive](const Failure& failure) {
            arrive({failure.is_busy ? Presence::opening : Presence::unreadable});
          });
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
      places.push_back(following->reading.place);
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
