#include "daemon/viewing/live/screen_feed.hpp"

#include <utility>

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {

ScreenFeed::ScreenFeed(const FeedContext& context, sql::LiveId id, std::string player,
                       const std::string& title)
    : LiveFeed(context, {id, false}),
      player_(std::move(player)),
      status_{{"background", title}, {"place", title}} {}

std::int64_t ScreenFeed::idle_seconds() const {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - moved_at_)
      .count();
}

std::optional<sql::GameInPlay> ScreenFeed::played_here() const {
  if (followed_version_ || presence_ != Presence::playing) {
    return std::nullopt;
  }
  return sql::GameInPlay{
      .id = id().game, .player = player_, .status = status_, .idle_seconds = idle_seconds()};
}

void ScreenFeed::change_screen(std::string_view difference) {
  protocol::apply_difference(screen_, difference);
  ++frame_count_;
  if (has_watchers_here()) {
    mark_stale();
  }
}

void ScreenFeed::set_presence(Presence presence) {
  if (std::exchange(presence_, presence) != presence && has_watchers_here()) {
    mark_stale();
  }
}

std::optional<sql::ShownScreen> ScreenFeed::place() const {
  if (!followed_version_ || presence_ == Presence::over || is_damaged()) {
    return std::nullopt;
  }
  return sql::ShownScreen{id().game.number, *followed_version_};
}

void ScreenFeed::hear(const sql::ScreenNews& news) {
  followed_version_ = news.version;
  set_public_access(sql::PublicAccess{.is_watchable = news.is_watchable});
  if (!news.cells.empty()) {
    screen_.clear();
    change_screen(news.cells);
  }
  set_presence(news.has_ended     ? Presence::over
               : news.is_attended ? Presence::playing
                                  : Presence::left);
}

}  // namespace gloam::daemon
