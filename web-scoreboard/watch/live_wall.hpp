#pragma once

#include <vector>

#include "web-scoreboard/http/socket.hpp"
#include "web-scoreboard/watch/broadcast.hpp"
#include "web-scoreboard/watch/broadcasts.hpp"

namespace gloam::web {

/// The first `most` games once each place has gone to the most dramatic of those from there on.
/// A rival must be clearly better than the game in that place, or tiles would never settle.
sql::GamesOnShow line_up(sql::GamesOnShow games, std::size_t most);

/// The one wall that all pages show the first tiles of. While none does, it has no engine and
/// makes no query.
class LiveWall {
 public:
  LiveWall(const daemon::Workers& workers, Broadcasts& broadcasts);

  /// Its messages have `tiles`, the captions, when those change, and a patch under the id of each
  /// game whose screen has.
  std::unique_ptr<SocketUser> open(Socket& socket, std::size_t tile_count);

 private:
  class Visitor;

  struct Tile {
    std::int64_t game_id = 0;
    std::string caption;
    /// Null while there is no engine to spare.
    std::shared_ptr<Broadcast> broadcast;
    Picture picture;
  };

  void choose_games();
  void hang(const sql::GamesOnShow& games);
  void draw();

  Broadcasts& broadcasts_;
  Subscribers<Visitor*> visitors_;
  std::vector<Tile> tiles_;
  /// Counts the changes of captions. It is 0 until games have been chosen.
  std::uint64_t edition_ = 0;
  daemon::Poll poll_;
  daemon::Timer frame_timer_;
  bool is_drawing_ = false;
};

}  // namespace gloam::web
