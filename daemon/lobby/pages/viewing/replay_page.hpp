#pragma once

#include <optional>

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/viewing/replay/replay_player.hpp"

namespace gloam::daemon {

/// The replay of a revealed game, or the recording of a guest game's sitting.
class ReplayPage : public Page {
 public:
  /// A replay that starts at the end is paused.
  enum class Start { beginning, end };

  ReplayPage(Session& session, const ViewingParts& viewing, sql::LiveId id,
             Start start = Start::beginning)
      : Page(session), viewing_(viewing), id_(id), start_(start) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void on_resize() override;
  void draw(protocol::Screen& screen) override;
  bool is_moving() const override { return player_ && player_->is_playing(); }

 private:
  void load_game();
  void load_recording();
  int first_step() const;
  void admit_viewer();
  void play(std::unique_ptr<ReplaySource> source);
  void on_failure(const Failure& failure) override;
  void take_action();
  void take_over();
  std::unique_ptr<Page> replacing_form(std::int64_t old_id, const PlayRequest& request);

  const ViewingParts& viewing_;
  sql::LiveId id_;
  Start start_;
  Limiter::Ticket ticket_;
  std::optional<ReplayPlayer> player_;
};

}  // namespace gloam::daemon
