#pragma once

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// An ended game's dump, under its verdict.
class GamePage : public Page {
 public:
  GamePage(Visit& visit, std::int64_t game_id)
      : Page(visit), game_id_(game_id), verdict_timer_(visit.services().loop) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) const override;

 private:
  int last_top(protocol::Size size) const;

  std::int64_t game_id_;
  std::optional<sql::GameSummary> game_;
  std::vector<std::string> lines_;
  int top_ = 0;
  Timer verdict_timer_;
  std::chrono::milliseconds verdict_wait_{50};
};

}  // namespace gloam::daemon
