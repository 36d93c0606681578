#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/play/game_store.hpp"
#include "daemon/play/kept_options.hpp"
#include "daemon/play/party_clock.hpp"
#include "daemon/play/player_engine.hpp"
#include "daemon/terminal/terminal.hpp"

namespace gloam::daemon {

class BlitzTimekeeper;
struct BlitzRules;

enum class GameExit { left, ended, taken_over, called_off, engine_failed };

/// One sentence for the player.
std::string describe(GameExit exit);

/// A game being played. Keys go from the terminal to the store, and only then to the engine.
/// The next keys are taken when the engine has answered, so nothing here can pile up.
class LiveGame : public LinkUser {
 public:
  /// `on_closed` must not destroy the game at once.
  LiveGame(const Workers& workers, const Sandbox& sandbox, GameSoFar game,
           protocol::Fields players_options, std::unique_ptr<GameStore> store, Task on_closed);
  ~LiveGame() override;

  /// Call this before `attach`. `is_takeover` means that the last sitting was still live, so its
  /// clock ran.
  void play_against_clock(Loop& loop, const BlitzRules& rules, bool is_takeover);
  void heed(Overload& overload) { engine_.heed(overload); }
  /// Call this when the server dismisses the player, so that it costs them no time.
  void stop_clock();

  std::int64_t id() const { return engine_.game().setup.id; }
  const GameSoFar& so_far() const { return engine_.game(); }
  bool has_ended() const { return ending_.has_value(); }
  bool is_being_played() const { return is_attached() && !has_ended(); }
  std::chrono::steady_clock::duration idle_time() const { return Clock::now() - last_event_time_; }
  const protocol::Fields& status() const { return status_; }
  std::string receipt() const { return store_->receipt(); }
  /// Why the engine last failed.
  const std::string& fault() const { return fault_; }

  /// Starts play. The caller gets the terminal back with `on_exit`.
  void attach(Terminal& terminal, std::function<void(GameExit)> on_exit);
  bool is_attached() const { return terminal_ != nullptr; }
  /// Call this when the terminal has gone. Committed keys are still played, so a death is recorded.
  void detach();
  /// Ends the sitting once everything is stored.
  void leave(GameExit reason);
  /// Call this when another writer has taken the game.
  void evict(GameExit reason = GameExit::taken_over) { close(reason); }

  /// Called after each commit, and when the game ends or closes.
  void on_change(Task task) { on_change_ = std::move(task); }
  // These three are for a seat in a party.
  using Committed = std::function<void(std::uint32_t first_event, const protocol::Log& events)>;
  /// Called with what each append has brought, so that other seats at this node can `hear` it.
  void on_committed(Committed task) { on_committed_ = std::move(task); }
  void hear(std::uint32_t first_event, const protocol::Log& committed);
  void note_log_length(std::uint32_t event_count);

  /// Shows the player text that is not part of the game.
  void show_overlay(std::string_view lines) { engine_.show_overlay(lines); }
  /// The key for the chat lends the terminal to this task, until `take_terminal_back`.
  void on_chat_key(Task task) { on_chat_key_ = std::move(task); }
  void take_terminal_back();

  void on_input() override { advance(); }
  void on_resize(protocol::Size size) override;
  void on_drained() override;

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t most_keys_per_commit = 64;

  enum class Phase { unattached, playing, ending_stored, closed };
  /// A game has at most one write at a time. An overdue one pauses it.
  enum class Write { none, under_way, overdue };

  bool is_closed() const { return phase_ == Phase::closed; }
  bool is_writing() const { return write_ != Write::none; }
  bool is_paused() const { return write_ == Write::overdue && !is_closed(); }

  void advance();
  void take_next_step();
  /// Returns whether it has begun a write.
  bool settle_options();
  /// Tells a blitz game's clock whose time is passing.
  void update_clock();
  /// Returns whether it has begun a write.
  bool settle_clock();
  /// Returns whether it has begun a write.
  bool settle_party();
  void poll_for_news();
  void note_partys_events(const protocol::Log& events);
  bool is_ready_for_keys() const;
  void take_keys();
  /// Takes the keys that are waiting, and acts on those that are not for the engine.
  protocol::Log take_own_keys();
  void take_clicked_keys(std::string_view encoded);
  void await_dismissal();
  bool can_wind_down() const;
  void wind_down();
  void close(GameExit reason);

  /// Commits the events, after any unlogged checkpoint and resize, and then feeds them to the
  /// engine.
  void commit(protocol::Log events, Task then = {});
  /// Commits and feeds exactly these events.
  void append(const protocol::Log& events, Task then);
  /// Feeds the engine those of the events that it has not had.
  void take_committed(std::uint32_t first_event, const protocol::Log& committed);
  GameStore::Written while_writing(Task then);
  void discard_keys();

  void on_reply(const protocol::Reply& reply);
  protocol::Log sitting_events() const;
  protocol::Log take_guest_inputs();
  void keep_save();
  void go_back_to_save();

  void on_fault(const std::string& cause);
  void diagnose();
  void restart_or_give_up();

  const Sandbox& sandbox_;
  Workers workers_;
  std::unique_ptr<GameStore> store_;
  PlayerEngine engine_;
  KeptOptions options_;
  /// Null unless the game is played against the clock.
  std::unique_ptr<BlitzTimekeeper> blitz_;
  /// Null unless the game is a party's.
  std::unique_ptr<PartyClock> party_clock_;
  Committed on_committed_ = [](std::uint32_t, const protocol::Log&) {};
  Timer news_timer_{workers_.loop()};
  /// Whether another seat may have added to the log.
  bool has_news_ = false;
  /// The log's length after this seat's last keys.
  std::uint32_t events_with_own_keys_ = 0;
  Task on_closed_;
  Task on_change_ = [] {};
  Task on_chat_key_;

  Phase phase_ = Phase::unattached;
  Terminal* terminal_ = nullptr;
  TerminalKind terminal_kind_;
  std::function<void(GameExit)> on_exit_;
  bool is_terminal_lent_ = false;
  bool has_missed_output_ = false;
  bool awaits_click_ = false;
  /// The keys that the last click stands for, until they are committed.
  protocol::Log clicked_keys_;

  // These are logged with the next keys, which saves each a commit.
  std::optional<protocol::Checkpoint> unlogged_checkpoint_;
  std::optional<protocol::Size> unlogged_size_;
  Clock::time_point last_event_time_;

  Write write_ = Write::none;
  Timer pause_timer_;

  protocol::Fields status_;
  bool wants_to_leave_ = false;
  /// Whether a guest game has replayed differently from how it was played.
  bool has_diverged_ = false;
  /// What an ended guest game has left for its player's next, until that is stored.
  std::string left_files_;
  std::optional<protocol::Ending> ending_;
  std::optional<GameExit> leaving_;

  std::string fault_;
  int fault_count_ = 0;
  bool needs_diagnosis_ = false;
  bool has_notice_until_key_ = false;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
