#include "daemon/viewing/live/game_feed.hpp"

#include <utility>

#include "daemon/viewing/live/delayed_feed.hpp"
#include "sql/store/games/withholding.hpp"

namespace gloam::daemon {

Presence presence_in(const sql::LogNews& news) {
  if (news.has_ended) {
    return Presence::over;
  }
  return news.is_live ? Presence::playing : Presence::left;
}

void GameFeed::attach(std::shared_ptr<LiveGame> game) {
  if (game->so_far().is_party()) {
    std::erase_if(seats_, [](const auto& seat) { return seat.expired(); });
    seats_.push_back(game);
    game->on_change(game_lifetime_.guard([this] { on_game_changed(); }));
  }
  if (game->so_far().encoded_log.size() < shown_bytes_) {
    return;  // A later login at another node has already overtaken this one.
  }
  game_ = std::move(game);
  followed_ = {};
  set_public_access(std::nullopt);
  game_->on_change(game_lifetime_.guard([this] { on_game_changed(); }));
  on_game_changed();
}

void GameFeed::follow(GameSoFar game, Presence presence,
                      const std::optional<sql::PublicAccess>& access) {
  followed_ = std::move(game);
  followed_presence_ = presence;
  shown_bytes_ = followed_.encoded_log.size();
  game_.reset();
  set_public_access(access);
  on_following_();
}

// A log only grows, whoever holds the game, so what is new is what lies past the bytes shown.
void GameFeed::on_game_changed() {
  if (!game_ || presence() == Presence::left) {
    turn_to_a_seat();
  }
  if (!game_) {
    return;
  }
  const std::string_view whole = game_->so_far().encoded_log;
  show(whole.substr(std::exchange(shown_bytes_, whole.size())));
  if (presence() == Presence::left) {
    follow(game_->so_far(), Presence::left, std::nullopt);  // The player may come back at any node.
  }
}

void GameFeed::turn_to_a_seat() {
  for (const auto& weak : seats_) {
    if (auto seat = weak.lock();
        seat && seat->is_attached() && seat->so_far().encoded_log.size() >= shown_bytes_) {
      game_ = std::move(seat);
      followed_ = {};
      set_public_access(std::nullopt);
    }
  }
}

std::optional<sql::GameInPlay> GameFeed::played_here() const {
  if (!game_ || !game_->is_being_played()) {
    return std::nullopt;
  }
  return sql::GameInPlay{
      .id = id().game,
      .player = player(),
      .is_withheld = is_withheld(),
      .status = is_withheld() ? sql::public_facts(game_->status()) : game_->status(),
      .idle_seconds = std::chrono::floor<std::chrono::seconds>(game_->idle_time()).count()};
}

// An ended game is still followed, because who may see it, and how late, can still change.
std::optional<sql::LogPosition> GameFeed::place() const {
  if (game_ || is_damaged()) {
    return std::nullopt;
  }
  return sql::LogPosition{id().game.number, followed_.survey->event_count,
                          followed_presence_ == Presence::over};
}

void GameFeed::hear(const sql::LogPosition& asked, const sql::LogNews& news) {
  const auto now = place();
  if (!now || now->event_count != asked.event_count) {
    return;
  }
  // This comes first, so that nobody who has lost access is shown the events that came with it.
  set_public_access(news.access);
  const Presence before = std::exchange(followed_presence_, presence_in(news));
  if (!news.encoded_events.empty()) {
    followed_.survey->extend(news.encoded_events);
    followed_.encoded_log += news.encoded_events;
    shown_bytes_ = followed_.encoded_log.size();
    show(news.encoded_events);
  }
  if (before != followed_presence_) {
    show({});
  }
}

Presence GameFeed::presence() const {
  if (!game_) {
    return followed_presence_;
  }
  if (game_->has_ended()) {
    return Presence::over;
  }
  return game_->is_attached() ? Presence::playing : Presence::left;
}

std::shared_ptr<LiveFeed> GameFeed::with_delay(std::optional<std::chrono::seconds> delay) {
  if (!delay) {
    return shared_from_this();
  }
  std::shared_ptr<LiveFeed> delayed = delayed_feed();
  if (!delayed) {
    delayed_feed_ = delayed = std::make_shared<DelayedFeed>(context(), shared_from_this(), *delay);
  }
  return delayed->with_delay(delay);
}

}  // namespace gloam::daemon
