#include "daemon/lobby/player_overlay.hpp"

#include <utility>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/chat.hpp"

namespace gloam::daemon {

PlayerOverlay::PlayerOverlay(Session& session, LiveFeeds& feeds, std::shared_ptr<LiveGame> game)
    : session_(session),
      game_(std::move(game)),
      feed_(feeds.publish(game_)),
      message_timer_(session.loop()),
      fade_timer_(session.loop()) {
  feed_->join(*this, LiveFeed::Role::player, feed_->player());
}

PlayerOverlay::~PlayerOverlay() {
  feed_->leave(*this);
  game_->detach();
}

void PlayerOverlay::tell(const std::string& message) {
  message_ = message;
  message_timer_.start(chat_fade_time, [this] {
    message_.clear();
    on_feed_changed();
  });
  on_feed_changed();
}

void PlayerOverlay::on_feed_changed() {
  constexpr std::size_t columns = 52;
  constexpr std::size_t most_rows = 4;
  std::vector<std::string> rows = wrapped(message_, columns);
  const std::size_t count = feed_->watcher_count();
  // The line takes room from the game, so it shows only for a while after somebody arrives.
  if (count > std::exchange(watcher_count_, count)) {
    shows_audience_ = true;
    audience_timer_.start(chat_fade_time, [this] {
      shows_audience_ = false;
      on_feed_changed();
    });
  }
  if (count > 0 && shows_audience_) {
    const std::string audience = feed_->audience();
    rows.push_back("Watching: " + (audience.size() <= 26 ? audience : std::to_string(count)) +
                   (game_->so_far().engine.is_guest() ? " (F12: chat)" : " (Ctrl-T: chat)"));
  }
  rows.resize(std::min(rows.size(), most_rows));
  const auto chat = chat_rows(*feed_, session_, chat_fade_time, columns, most_rows - rows.size());
  if (!chat.empty()) {
    fade_timer_.start(std::chrono::seconds(2), [this] { on_feed_changed(); });
  }
  rows.insert(rows.end(), chat.begin(), chat.end());
  game_->show_overlay(joined(rows, "\n"));
  session_.proceed();
}

}  // namespace gloam::daemon
