#include "web-scoreboard/watch/wall.hpp"

#include <algorithm>

#include "web-scoreboard/watch/captions.hpp"

namespace gloam::web {

View wall_view(const Call& call, int most) {
  const int tile_count = std::clamp(most, 1, most_wall_tiles);
  Views tiles;
  for (const sql::PublicGame& game : sql::public_games(call.database, tile_count)) {
    tiles.push_back(caption_view(tile_caption(game)));
  }
  return {{"most_tiles", tile_count},
          {"tiles", tiles},
          {"has_tiles", !tiles.empty()},
          {"blank_tile", caption_view(tile_caption({}))}};
}

}  // namespace gloam::web
