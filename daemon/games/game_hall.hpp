#pragma once

#include <map>
#include <memory>

#include "daemon/games/journal.hpp"
#include "daemon/games/live_game.hpp"
#include "daemon/games/node.hpp"
#include "daemon/games/open_game.hpp"

namespace gloam::daemon {

/// The games that this node holds.
class GameHall {
 public:
  GameHall(Loop& loop, const std::string& database_url, EngineArchive& archive, Node& node,
           StartingRules rules);

  /// Takes the game over from any other login. `opened` should attach a terminal to it.
  void open(const Workers& workers, const sql::Account& account, const PlayRequest& request,
            std::function<void(const std::shared_ptr<LiveGame>&)> opened, const OnFailure& failed);

  /// By any node.
  void on_lease_taken(const sql::Lease& lease, GameExit reason = GameExit::taken_over);

  /// Before the server sends its players away.
  void stop_clocks();

 private:
  struct Table {
    std::int64_t token = 0;
    std::shared_ptr<LiveGame> game;
  };

  std::shared_ptr<LiveGame> seat(const Workers& workers, OpenedGame opened);
  void on_game_closed(const sql::Lease& lease);

  Loop& loop_;
  EngineArchive& archive_;
  StartingRules rules_;
  Journal journal_;
  Node& node_;
  std::map<std::int64_t, Table> tables_;
};

}  // namespace gloam::daemon
