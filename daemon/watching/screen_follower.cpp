#include "daemon/watching/screen_follower.hpp"

#include <tuple>

namespace gloam::daemon {

struct ScreenFollower::Following {
  void hear(const sql::ScreenNews& news) {
    const std::tuple now(news.is_watchable, news.has_ended, news.is_attended);
    known.version = news.version;
    has_ended = news.has_ended;
    if (std::exchange(state, now) != now || !news.cells.empty()) {
      on_news(news);
    }
  }

  sql::ShownScreen known;
  OnNews on_news;
  std::optional<std::tuple<bool, bool, bool>> state;
  bool has_ended = false;
};

ScreenFollower::ScreenFollower(const Workers& workers, Lane lane)
    : poll_(workers, lane, std::chrono::milliseconds(50), [this] { ask_for_news(); }) {}

std::shared_ptr<void> ScreenFollower::follow(std::int64_t sitting_id, OnNews on_news) {
  auto following = std::make_shared<Following>(Following{{sitting_id}, std::move(on_news)});
  followings_.push_back(following);
  poll_.wake();
  return following;
}

void ScreenFollower::ask_for_news() {
  std::erase_if(followings_,
                [](const auto& weak) { return weak.expired() || weak.lock()->has_ended; });
  if (followings_.empty()) {
    return;
  }
  std::vector<sql::ShownScreen> known;
  known.reserve(followings_.size());
  for (const auto& weak : followings_) {
    known.push_back(weak.lock()->known);
  }
  poll_.ask([known](sql::Connection& database) { return sql::screen_news(database, known); },
            [asking = followings_](const std::vector<sql::ScreenNews>& news) {
              for (std::size_t index = 0; index < asking.size(); ++index) {
                if (const auto following = asking[index].lock()) {
                  following->hear(news.at(index));
                }
              }
            });
}

}  // namespace gloam::daemon
