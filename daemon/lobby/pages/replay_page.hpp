#pragma once

#include "daemon/lobby/page.hpp"
#include "daemon/playback/playback.hpp"

namespace gloam::daemon {

/// The replay of a revealed game, from any point of which an account can take over.
class ReplayPage : public Page {
 public:
  ReplayPage(Visit& visit, std::int64_t game_id) : Page(visit), game_id_(game_id) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void on_resize() override;
  void draw(protocol::Screen& screen) override;
  bool is_moving() const override { return playback_ && playback_->is_playing(); }

 private:
  void on_failure(const Failure& failure) override;
  void grant_wish();
  void take_over();

  std::int64_t game_id_;
  Gate::Ticket ticket_;
  std::optional<Playback> playback_;
};

}  // namespace gloam::daemon
