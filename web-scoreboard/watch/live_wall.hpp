#pragma once

#include <vector>

#include "daemon/viewing/live/subscription.hpp"
#include "web-scoreboard/http/socket.hpp"
#include "web-scoreboard/watch/patched_screen.hpp"
#include "web-scoreboard/watch/subscribers.hpp"

namespace gloam::web {

/// Gives each place in turn to the most dramatic remaining game, and returns the first `most`. A
/// rival must be clearly better than the game in that place, or tiles would never settle.
sql::PublicGames choose_wall_games(sql::PublicGames games, std::size_t most);

/// The single list of tiles, of which each page shows the first few. While no page shows it, it has
/// no engine and makes no query.
class LiveWall {
 public:
  LiveWall(const daemon::Workers& workers, daemon::LiveFeeds& feeds);

  /// The socket's messages have `tiles`, the captions, when those change, and a patch under the id
  /// of each game whose screen has changed.
  std::unique_ptr<SocketUser> open(Socket& socket, std::size_t tile_count);

 private:
  class Visitor;

  struct Tile {
    daemon::Subscription::Game game;
    std::string caption;
    // These two are null while there is no engine to spare.
    std::unique_ptr<daemon::Subscription> subscription;
    std::shared_ptr<const daemon::Picture> picture;
    PatchedScreen screen;
  };

  void choose_games();
  void set_tiles(const sql::PublicGames& games);
  void subscribe(Tile& tile);
  void on_subscription_changed(sql::LiveId game);
  void draw();

  daemon::Workers workers_;
  daemon::LiveFeeds& feeds_;
  Subscribers<Visitor*> visitors_;
  std::vector<Tile> tiles_;
  /// Counts the changes of captions. It is 0 until games have been chosen.
  std::uint64_t caption_version_ = 0;
  daemon::Poll poll_;
  daemon::Timer frame_timer_;
  bool is_drawing_ = false;
};

}  // namespace gloam::web
