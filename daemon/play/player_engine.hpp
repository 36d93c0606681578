#pragma once

#include <memory>

#include "daemon/engines/host/animation.hpp"
#include "daemon/engines/host/async_engine.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/limits/overload.hpp"
#include "daemon/play/guest_upkeep.hpp"
#include "daemon/terminal/link.hpp"

namespace gloam::daemon {

/// Keeps a playing engine in step with a game's committed log and the player's terminal.
class PlayerEngine {
 public:
  struct Callbacks {
    /// Replies to display requests carry only what is for the player's terminal.
    std::function<void(const protocol::Reply&)> on_reply;
    /// The process is gone, and stays so until `restart`.
    std::function<void(const std::string& cause)> on_fault;
    /// Returns whether anybody is keeping up with the frames of an animation.
    std::function<bool()> wants_frames;
  };

  PlayerEngine(const Workers& workers, const Sandbox& sandbox, GameSoFar game, Callbacks callbacks);

  const GameSoFar& game() const { return game_; }
  std::uint32_t event_count() const { return game_.survey->event_count; }
  /// How many milestones this process has reported, including the latest reply's.
  std::uint32_t milestone_count() const { return milestone_count_; }
  /// Whether the engine is running and has no unanswered request.
  bool is_idle() const { return process_ && !process_->is_busy(); }
  /// Whether the engine is running and has drawn the end of the log.
  bool has_shown_all() const;
  /// Whether the engine is running and has drawn at least that many events.
  bool has_shown(std::uint32_t count) const { return has_drawn_ && game_.shown_events >= count; }
  /// Whether the engine is still being sent a long log that it started with.
  bool is_replaying() const { return has_long_history() && cursor_.events() < history_count_; }

  /// From now on the engine's speed is reported there, and its animations may be left out.
  void heed(Overload& overload) { overload_ = &overload; }
  /// Starts a new process and replays the log in it.
  void restart(const TerminalKind& terminal);
  void stop();

  /// The events must already be committed.
  void feed(const protocol::Log& events);

  void resize(protocol::Size size);
  /// An empty text removes the notice.
  void show_notice(std::string_view notice);
  void show_overlay(std::string_view lines);
  void show_clock(std::string_view words);
  void repaint();
  /// The reply has the keys that the click stands for, if any.
  void click(protocol::Position place);
  /// Asks the idle engine of a guest game for its save, and then stops it. `how` is as the protocol
  /// has it. Unless it is `made`, a hang-up must be added to the log if there is a save. The
  /// callback is dropped if `stop` is called first.
  void fetch_save(std::string how, std::function<void(std::optional<GuestSave>)> done);
  /// The processor time that it has taken to come this far, and would take again.
  std::chrono::nanoseconds processor_time() const { return process_->processor_time(); }
  /// Call this when more events are coming, since their picture will replace the animation.
  void stop_animating();

 private:
  bool has_long_history() const { return history_count_ > events_per_question; }
  bool wants_frames() const;
  void tick();
  void ask_next();
  Question next_events();
  void ask(Question question);
  void demote_if_busy();
  void ask_for_save();
  void on_piece_of_save(const std::string& piece);
  void on_reply(protocol::Reply reply);
  void on_fault(const std::string& cause);

  Workers workers_;
  const Sandbox& sandbox_;
  GameSoFar game_;
  Callbacks callbacks_;
  std::unique_ptr<AsyncEngine> process_;
  Timer fault_timer_;
  LogCursor cursor_;
  std::uint32_t history_count_ = 0;
  std::uint32_t milestone_count_ = 0;
  protocol::RequestKind asked_ = protocol::RequestKind::start;
  std::string notice_;
  std::string overlay_;
  std::string clock_;
  bool has_drawn_ = false;
  /// Changes to the picture gather here while the engine is busy.
  protocol::Fields display_;
  Animation animation_;
  bool has_asked_for_frames_ = false;
  struct SaveFetch {
    std::string how;
    std::function<void(std::optional<GuestSave>)> done;
    std::string bytes;
    std::optional<protocol::Ending> ending;
  };
  std::optional<SaveFetch> save_fetch_;
  Overload* overload_ = nullptr;
  /// This is set while the question under way has only one event.
  std::optional<Overload::Clock::time_point> key_asked_at_;

  /// When the engine's processor time was last looked at, and what it was. Empty during a replay.
  std::optional<std::pair<std::chrono::steady_clock::time_point, std::chrono::nanoseconds>> usage_;
};

}  // namespace gloam::daemon
