#include "daemon/viewing/live/live_feeds.hpp"

#include <algorithm>
#include <utility>

namespace gloam::daemon {

namespace {

/// This follows the game's number in a chat notice's subject.
constexpr char delayed_feed_mark = '+';

template <typename Held>
std::shared_ptr<Held> held_in(const std::map<sql::LiveId, std::weak_ptr<Held>>& all,
                              sql::LiveId id) {
  const auto found = all.find(id);
  return found == all.end() ? nullptr : found->second.lock();
}

/// One damaged game must not keep the others from their news.
template <typename Feed, typename... News>
void pass_news(const std::weak_ptr<Feed>& weak, const News&... news) {
  if (const auto feed = weak.lock()) {
    try {
      feed->hear(news...);
    } catch (const protocol::FormatError&) {
      feed->mark_damaged();
    }
  }
}

}  // namespace

LiveFeeds::LiveFeeds(const Workers& workers, EngineArchive& archive, Limiter& limiter,
                     const Overload& overload, Lanes lanes)
    : context_{workers.loop(), archive.sandbox(), limiter, overload},
      archive_(archive),
      lanes_(lanes),
      news_poll_(workers, lanes.polls, std::chrono::milliseconds(50), [this] { ask_for_news(); }),
      audience_poll_(workers, lanes.polls, std::chrono::seconds(1),
                     [this] { exchange_audiences(); }) {}

std::shared_ptr<LiveFeed> LiveFeeds::find(sql::LiveId id) const {
  if (id.is_sitting()) {
    return held_in(sittings_, id);
  }
  return held_in(games_, id);
}

std::shared_ptr<LiveFeed> LiveFeeds::find(const sql::FeedId& id) const {
  const auto live = find(id.game);
  return live && id.is_late ? live->delayed_feed() : live;
}

std::vector<std::shared_ptr<LiveFeed>> LiveFeeds::all() const {
  std::vector<std::shared_ptr<LiveFeed>> feeds;
  const auto add = [&feeds](const auto& held) {
    for (const auto& [id, weak] : held) {
      if (auto feed = weak.lock()) {
        feeds.push_back(std::move(feed));
      }
    }
  };
  add(games_);
  add(sittings_);
  return feeds;
}

std::shared_ptr<GameFeed> LiveFeeds::game_feed(sql::LiveId id) {
  std::shared_ptr<GameFeed> feed = held_in(games_, id);
  if (!feed) {
    games_[id] = feed = std::make_shared<GameFeed>(context_, id, [this, id] { follow(id); });
    audience_poll_.wake();
  }
  return feed;
}

std::shared_ptr<LiveFeed> LiveFeeds::publish(const std::shared_ptr<LiveGame>& game) {
  const auto feed = game_feed(sql::LiveId::of_game(game->id()));
  feed->attach(game);
  return feed;
}

std::shared_ptr<ScreenFeed> LiveFeeds::publish(sql::LiveId sitting, const std::string& player,
                                               const std::string& title) {
  auto feed = std::make_shared<ScreenFeed>(context_, sitting, player, title);
  sittings_[sitting] = feed;
  audience_poll_.wake();
  return feed;
}

void LiveFeeds::require_room(sql::LiveId id, const Requester& requester) const {
  if (!id.is_sitting() && !find(id)) {
    context_.limiter.admit_viewer(requester, Limiter::Viewing::first_of_game);
  }
}

std::shared_ptr<FeedLoader> LiveFeeds::loader_for(sql::LiveId id) {
  if (find(id)) {
    return nullptr;
  }
  std::erase_if(loaders_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<FeedLoader> loader = held_in(loaders_, id);
  if (!loader) {
    loaders_[id] = loader = std::make_shared<FeedLoader>(archive_, id);
  }
  return loader;
}

std::shared_ptr<LiveFeed> LiveFeeds::open(sql::LiveId id, const std::string& player,
                                          const FeedLoader& loaded) {
  if (auto feed = find(id)) {
    return feed;
  }
  if (id.is_sitting()) {
    const auto feed = publish(id, player, loaded.screen_news().title);
    feed->hear(loaded.screen_news());
    follow(id);
    return feed;
  }
  const auto feed = game_feed(id);
  feed->follow(loaded.game(), presence_in(loaded.log_news()), loaded.log_news().access);
  return feed;
}

void LiveFeeds::recheck_audiences(std::string_view player) const {
  for (const auto& feed : all()) {
    if (player.empty() || std::ranges::count(feed->players(), player) > 0) {
      feed->recheck_audience();
    }
  }
}

void send_chat(sql::Connection& database, const sql::FeedId& feed, const std::string& speaker,
               const std::string& text) {
  std::string subject = std::to_string(feed.game.as_signed());
  if (feed.is_late) {
    subject += delayed_feed_mark;
  }
  sql::send_notice(database, {sql::Notice::Kind::chat, subject, speaker + ' ' + text});
}

void LiveFeeds::hear_chat(const sql::Notice& notice) {
  constexpr std::size_t most_recent_lines = 1000;
  const std::size_t mark = notice.subject.find(delayed_feed_mark);
  const auto number = protocol::parse_integer(notice.subject.substr(0, mark));
  const std::size_t space = notice.text.find(' ');
  if (!number || space == std::string::npos) {
    return;
  }
  const sql::FeedId id{sql::LiveId::from_signed(*number), mark != std::string::npos};
  const ChatLine line{notice.text.substr(0, space), notice.text.substr(space + 1)};
  if (context_.recent_chat.size() == most_recent_lines) {
    context_.recent_chat.pop_front();
  }
  context_.recent_chat.emplace_back(id, line);
  if (const auto feed = find(id)) {
    feed->hear_chat(line);
  }
}

void LiveFeeds::follow(sql::LiveId id) {
  followed_.insert(id);
  news_poll_.wake();
}

void LiveFeeds::ask_for_news() {
  std::vector<std::weak_ptr<GameFeed>> games;
  std::vector<sql::LogPosition> logs;
  std::vector<std::weak_ptr<ScreenFeed>> sittings;
  std::vector<sql::ShownScreen> screens;
  const auto add = [](const auto& feed, auto& feeds, auto& places) {
    const auto place = feed ? feed->place() : std::nullopt;
    if (place) {
      feeds.emplace_back(feed);
      places.push_back(*place);
    }
    return place.has_value();
  };
  std::erase_if(followed_, [&](sql::LiveId id) {
    return !add(held_in(games_, id), games, logs) &&
           !add(held_in(sittings_, id), sittings, screens);
  });
  if (followed_.empty()) {
    return;
  }
  struct News {
    std::vector<sql::LogNews> logs;
    std::vector<sql::ScreenNews> screens;
  };
  news_poll_.ask(
      [logs, screens](sql::Connection& database) {
        News news;
        if (!logs.empty()) {
          news.logs = sql::news_after(database, logs);
        }
        if (!screens.empty()) {
          news.screens = sql::screen_news(database, screens);
        }
        return news;
      },
      [games, logs, sittings](const News& news) {
        for (std::size_t index = 0; index < games.size(); ++index) {
          pass_news(games[index], logs[index], news.logs.at(index));
        }
        for (std::size_t index = 0; index < sittings.size(); ++index) {
          pass_news(sittings[index], news.screens.at(index));
        }
      });
}

void LiveFeeds::exchange_audiences() {
  const auto has_gone = [](const auto& entry) { return entry.second.expired(); };
  std::erase_if(games_, has_gone);
  std::erase_if(sittings_, has_gone);
  sql::Attendance attendance;
  for (const auto& feed : all()) {
    feed->count_into(attendance);
    if (const auto delayed = feed->delayed_feed()) {
      delayed->count_into(attendance);
    }
  }
  // If the report that nobody watches is lost, the one before it lapses within seconds.
  const bool had_watchers = std::exchange(has_reported_watchers_, !attendance.empty());
  if (games_.empty() && sittings_.empty() && !had_watchers) {
    context_.crowds.clear();
    return;
  }
  audience_poll_.ask(
      [attendance = std::move(attendance), had_watchers,
       reporter = reporter_](sql::Connection& database) {
        if (had_watchers || !attendance.empty()) {
          sql::report_attendance(database, reporter, attendance);
        }
        return sql::crowds_elsewhere(database, reporter);
      },
      [this](sql::Crowds crowds) { set_crowds(std::move(crowds)); });
}

void LiveFeeds::set_crowds(sql::Crowds crowds) {
  const sql::Crowds before = std::exchange(context_.crowds, std::move(crowds));
  const auto tell_differences = [this](const sql::Crowds& these, const sql::Crowds& those) {
    for (const auto& [id, crowd] : these) {
      const auto other = those.find(id);
      const auto feed = other == those.end() || other->second != crowd ? find(id) : nullptr;
      if (feed) {
        feed->on_crowd_changed();
      }
    }
  };
  tell_differences(context_.crowds, before);
  tell_differences(before, context_.crowds);
}

}  // namespace gloam::daemon
