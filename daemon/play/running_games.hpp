#pragma once

#include <map>
#include <memory>

#include "daemon/limits/limiter.hpp"
#include "daemon/play/guest_upkeep.hpp"
#include "daemon/play/journal.hpp"
#include "daemon/play/live_game.hpp"
#include "daemon/play/node.hpp"
#include "daemon/play/open_game.hpp"

namespace gloam::daemon {

/// The games that this node holds.
class RunningGames {
 public:
  RunningGames(Loop& loop, EngineArchive& archive, Journal& journal, Node& node, Metrics& metrics,
               Overload& overload, const Limiter& limiter, GuestUpkeep guests);

  /// Takes the game over from any other login. `opened` should attach a terminal to it.
  void open(const Workers& workers, const sql::Account& account, const PlayRequest& request,
            std::function<void(const std::shared_ptr<LiveGame>&)> opened, const OnFailure& failed);

  /// Call this when any node has taken the lease.
  void on_lease_taken(const sql::Lease& lease, GameExit reason = GameExit::taken_over);
  /// Call this when another node has added to a party's log.
  void on_party_moved(std::int64_t game_id, std::uint32_t event_count);

  /// Call this before the server dismisses its players.
  void stop_clocks();
  bool has_game_of(const std::string& player) const;
  /// Counts the guest games of everybody else.
  std::int64_t guest_count_without(const std::string& player) const;

 private:
  struct HeldGame {
    sql::Lease lease;
    std::shared_ptr<LiveGame> game;
  };

  std::shared_ptr<LiveGame> hold(const Workers& workers, OpenedGame opened);
  /// Returns copies, since a game may close while it is dealt with.
  std::vector<HeldGame> seats_of(std::int64_t game_id) const;
  void on_game_closed(const sql::Lease& lease);

  Loop& loop_;
  EngineArchive& archive_;
  const Limiter& limiter_;
  GuestUpkeep guests_;
  Journal& journal_;
  Node& node_;
  Metrics& metrics_;
  Overload& overload_;
  /// The key is the game and the seat.
  std::map<std::pair<std::int64_t, int>, HeldGame> held_;
};

}  // namespace gloam::daemon
