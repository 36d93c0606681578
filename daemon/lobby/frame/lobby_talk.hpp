#pragma once

#include <chrono>
#include <deque>
#include <optional>

#include "daemon/viewing/live/live_feed.hpp"
#include "sql/store/news/news.hpp"

namespace gloam::daemon {

/// What this node has heard of the lobby's chat, and of the news, since it started.
class LobbyTalk {
 public:
  /// Takes a notice of the kind `lobby_chat`, `news` or `name_hidden`.
  void hear(const sql::Notice& notice);

  const std::deque<ChatLine>& chat() const { return chat_; }

  /// Returns the newest first.
  const std::deque<sql::NewsItem>& news() const { return news_; }

  /// Returns null unless there has been news in the last quarter of an hour.
  const sql::NewsItem* headline() const;

 private:
  std::deque<ChatLine> chat_;
  std::deque<sql::NewsItem> news_;
  std::chrono::steady_clock::time_point news_time_;
};

}  // namespace gloam::daemon
