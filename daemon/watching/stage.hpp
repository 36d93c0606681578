#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>

#include "daemon/engine_host/sandbox.hpp"
#include "daemon/limits/gate.hpp"
#include "daemon/loop/lifetime.hpp"
#include "daemon/loop/loop.hpp"
#include "game/protocol/log/event.hpp"
#include "sql/store/audiences.hpp"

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

/// What the stages of one node share.
struct House {
  const sql::Crowd& crowd_at(const sql::StageId& stage) const;

  Loop& loop;
  const Sandbox& sandbox;
  Gate& gate;
  /// The watchers at other nodes, and in browsers.
  sql::Crowds crowds{};
  /// Of all stages everywhere, so that one which opens here begins with what was just said.
  std::deque<std::pair<sql::StageId, ChatLine>> recent_chat{};
};

/// One game as others see it, with its audience and their chat. It outlasts a reconnection.
class Stage : public std::enable_shared_from_this<Stage> {
 public:
  Stage(const House& house, sql::StageId id);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  const sql::StageId& id() const { return id_; }
  std::int64_t game_id() const { return id_.game_id; }
  virtual const std::string& player() const = 0;
  /// Its dungeon is a tournament's secret.
  virtual bool is_withheld() const { return false; }

  enum class Scene { playing, left, over };
  /// As this stage's watchers are shown it.
  virtual Scene scene() const = 0;
  /// Empty on the live stage.
  virtual std::optional<std::chrono::seconds> delay() const { return std::nullopt; }
  /// The same game's stage for those who see it this late, or with no delay its live stage.
  virtual std::shared_ptr<Stage> with_delay(std::optional<std::chrono::seconds> delay) = 0;

  enum class Role { player, watcher };
  /// A guest has no name.
  void join(Spectator& spectator, Role role, std::string name, std::string address = "");
  void leave(Spectator& spectator);
  /// These two are of all nodes.
  std::size_t watcher_count() const { return watcher_count_ + house_.crowd_at(id_).count; }
  /// Such as "bob, eve and 3 guests". Empty if nobody watches.
  std::string audience() const;
  /// Adds the watchers at this node.
  void count_into(sql::Attendance& attendance) const;
  void on_crowd_changed() { mark_stale(); }
  void recheck_audience();

  void hear_chat(ChatLine line);
  const std::deque<ChatLine>& chat() const { return chat_; }

 protected:
  using ViewKey = std::tuple<int, int, std::string>;

  const House& house() const { return house_; }
  bool has_watchers_here() const { return watcher_count_ > 0; }
  void set_view(Spectator& watcher, const ViewKey& view) { seats_.at(&watcher).view = view; }
  /// Those with that view, or everybody.
  void mark_stale(const std::optional<ViewKey>& view = std::nullopt);
  void tell_watchers();
  void tell_committed(const protocol::Log& events);

 private:
  struct Seat {
    Role role = Role::watcher;
    std::string name;
    std::string address;
    std::optional<ViewKey> view;
    bool is_stale = false;
  };

  /// Those who are told of changes in turn.
  struct Round {
    explicit Round(Loop& loop) : rest_timer(loop) {}

    std::set<Spectator*> members;
    bool is_under_way = false;
    bool is_needed_again = false;
    Timer rest_timer;
  };

  void tell_next(Round& round, Spectator* last);

  const House& house_;
  sql::StageId id_;
  std::map<Spectator*, Seat> seats_;
  std::size_t watcher_count_ = 0;
  std::deque<ChatLine> chat_;
  std::map<std::string, int> seats_by_address_;
  /// The first few from each address, and the rest, so that one address's crowd delays only itself.
  std::array<Round, 2> rounds_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
