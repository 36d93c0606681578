#pragma once

#include <memory>
#include <vector>

#include "daemon/watching/poll.hpp"
#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::daemon {

/// Follows guest games' screens in the database, so it does not matter which node runs them. One
/// query serves all, and none is made while nothing is followed.
class ScreenFollower {
 public:
  /// It comes from the loop at each change, and must not let go of its own following.
  using OnNews = std::function<void(const sql::ScreenNews&)>;

  ScreenFollower(const Workers& workers, Lane lane);

  /// For as long as the result is kept.
  [[nodiscard]] std::shared_ptr<void> follow(std::int64_t sitting_id, OnNews on_news);

 private:
  struct Following;

  void ask_for_news();

  std::vector<std::weak_ptr<Following>> followings_;
  Poll poll_;
};

}  // namespace gloam::daemon
