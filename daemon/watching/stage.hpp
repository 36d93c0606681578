#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "daemon/games/live_game.hpp"
#include "daemon/limits/gate.hpp"
#include "daemon/playback/viewer.hpp"

namespace gloam::daemon {

/// Somebody at a stage: a watcher, or the player.
class Spectator {
 public:
  virtual ~Spectator() = default;
  /// The picture, the chat or the audience. Changes that come quickly are told once.
  virtual void on_stage_changed() = 0;
  virtual void on_committed(const protocol::Log& /*events*/) {}
  /// The player may no longer want this watcher.
  virtual void on_audience_rules_changed() {}
};

struct ChatLine {
  std::string speaker;
  std::string text;
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

/// One game as others see it, with its audience and their chat. It reads the committed log and
/// never touches the player's engine, and it outlasts a reconnection.
class Stage : public std::enable_shared_from_this<Stage> {
 public:
  Stage(Loop& loop, const Sandbox& sandbox, Gate& gate)
      : loop_(loop), sandbox_(sandbox), gate_(gate), round_timer_(loop) {}

  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  /// The player has come, or come back.
  void present(std::shared_ptr<LiveGame> game);
  /// As it is now, which may be more than this stage's watchers may know.
  virtual const LiveGame& game() const { return *game_; }
  const std::string& player() const { return so_far().setup.player; }
  /// The part of the game's status that anybody may know.
  protocol::Fields public_status() const;

  enum class Scene { playing, left, over };
  /// These two are what this stage's watchers are shown.
  virtual const GameSoFar& so_far() const { return game_->so_far(); }
  virtual Scene scene() const;
  /// Empty on the live stage.
  virtual std::optional<std::chrono::seconds> delay() const { return std::nullopt; }
  /// The same game's stage for those who see it this late, or with no delay its live stage.
  virtual std::shared_ptr<Stage> with_delay(std::optional<std::chrono::seconds> delay);

  enum class Role { player, watcher };
  /// A guest has no name.
  void join(Spectator& spectator, Role role, std::string name);
  void leave(Spectator& spectator);
  std::size_t watcher_count() const { return watcher_count_; }
  /// Such as "bob, eve and 3 guests". Empty if nobody watches.
  std::string audience() const;
  void recheck_audience();

  /// Watchers whose terminals are of about one size share an engine. Throws Refusal.
  std::shared_ptr<const Viewer> look(Spectator& watcher, protocol::Size size,
                                     const std::string& panel);

  void say(ChatLine line);
  const std::deque<ChatLine>& chat() const { return chat_; }

 protected:
  /// Tells the watchers of more of the log, or with none of some other change.
  void show(std::string_view encoded_events);

 private:
  using ViewKey = std::tuple<int, int, std::string>;
  struct Seat {
    Role role = Role::watcher;
    std::string name;
    std::optional<ViewKey> view;
    bool is_stale = false;
  };

  void follow_log();
  /// Those with that view, or everybody.
  void mark_stale(const std::optional<ViewKey>& view = std::nullopt);
  void tell_next(Spectator* last);

  Loop& loop_;
  const Sandbox& sandbox_;
  Gate& gate_;
  std::shared_ptr<LiveGame> game_;
  std::size_t followed_bytes_ = 0;
  std::weak_ptr<Stage> late_stage_;
  std::map<ViewKey, std::weak_ptr<Viewer>> viewers_;
  std::map<Spectator*, Seat> seats_;
  std::size_t watcher_count_ = 0;
  std::deque<ChatLine> chat_;
  bool is_telling_ = false;
  bool needs_round_ = false;
  Timer round_timer_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
