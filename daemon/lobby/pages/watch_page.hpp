#pragma once

#include <map>

#include "daemon/lobby/page.hpp"
#include "daemon/playback/playback.hpp"

namespace gloam::daemon {

/// Somebody else's game, live, delayed or rewound.
class WatchPage : public Page, public Spectator {
 public:
  struct Sought {
    std::string player;
    /// 0 for the one that the player touched last.
    std::int64_t game_id = 0;
  };

  /// With nothing sought it surfs: it follows whichever game is most dramatic.
  explicit WatchPage(Visit& visit, std::optional<Sought> sought = std::nullopt);
  WatchPage(const WatchPage&) = delete;
  WatchPage& operator=(const WatchPage&) = delete;
  ~WatchPage() override { leave_stage(); }

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void on_resize() override;
  void draw(protocol::Screen& screen) override;
  bool is_moving() const override { return stage_ && stage_->scene() == Stage::Scene::playing; }

  void on_stage_changed() override;
  void on_committed(const protocol::Log& events) override;
  void on_audience_rules_changed() override { ask_to_watch({stage_->player(), stage_->game_id()}); }

 private:
  using Clock = std::chrono::steady_clock;

  void find_game_of(const std::string& player);
  void ask_to_watch(const Sought& game);
  void on_failure(const Failure& failure) override;
  void take_seat(const std::shared_ptr<Stage>& stage);
  void leave_stage();
  /// One of these two is null.
  LogStage* log_stage() const { return dynamic_cast<LogStage*>(stage_.get()); }
  const GuestStage* guest_stage() const { return dynamic_cast<GuestStage*>(stage_.get()); }
  void look();
  void tick();
  void surf();
  bool is_showing_end() const;
  void note_stop();
  void rewind();
  void open_rewind(Timeline timeline);
  void end_rewind_if_wished();
  std::string bar_text() const;
  std::string guest_bar_text() const;
  bool take_guest_key(protocol::Key key);
  void draw_bar(protocol::Screen& screen) const;

  bool is_surfing_;
  std::optional<Sought> sought_;
  std::shared_ptr<Stage> stage_;
  std::int64_t asked_game_ = 0;
  /// When each game last refused this watcher.
  std::map<std::int64_t, Clock::time_point> closed_games_;
  Clock::time_point seated_at_;
  Clock::time_point touched_at_;
  /// When this watcher was first shown that the game had ended or its player had left.
  std::optional<Clock::time_point> stop_shown_at_;
  Stage::Scene stop_shown_ = Stage::Scene::playing;
  std::int64_t last_drama_ = 0;
  bool is_turned_away_ = false;
  bool is_chatting_ = false;

  /// The top left cell that is shown of a guest game larger than this terminal.
  protocol::Position corner_;
  std::string panel_;
  std::shared_ptr<const Viewer> viewer_;
  Gate::Ticket rewind_ticket_;
  std::optional<Playback> rewound_;
  Timer clock_;
  Timer resize_timer_;
};

}  // namespace gloam::daemon
