#include "web-scoreboard/watch/live_wall.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "daemon/system/text.hpp"
#include "web-scoreboard/http/message.hpp"
#include "web-scoreboard/watch/captions.hpp"
#include "web-scoreboard/watch/outlet.hpp"

namespace gloam::web {

sql::GamesOnShow line_up(sql::GamesOnShow games, std::size_t most) {
  constexpr std::int64_t clear_lead = 15;
  for (auto place = games.begin(); place != games.end(); ++place) {
    const auto best = std::ranges::max_element(place, games.end(), {}, &sql::GameOnShow::drama);
    if (best->drama > place->drama + clear_lead) {
      std::iter_swap(place, best);
    }
  }
  games.resize(std::min(games.size(), most));
  return games;
}

class LiveWall::Visitor : public SocketUser {
 public:
  Visitor(LiveWall& wall, Socket& socket, std::size_t tile_count)
      : wall_(wall),
        outlet_(socket),
        tile_count_(tile_count),
        subscription_(wall.visitors_.add(this)) {}

  std::size_t tile_count() const { return tile_count_; }

  void on_message(std::string_view bytes, bool /*is_text*/) override {
    if (bytes != "seen") {
      throw HttpError(400, "the wall takes no message but seen");
    }
    outlet_.on_seen();
  }

  void update() {
    if (!outlet_.is_ready() || wall_.edition_ == 0) {
      return;
    }
    const auto tiles = std::span(wall_.tiles_).first(std::min(tile_count_, wall_.tiles_.size()));
    if (std::exchange(edition_, wall_.edition_) != wall_.edition_) {
      std::vector<std::string> captions;
      std::map<std::int64_t, Picture::Seen> kept;
      for (const Tile& tile : tiles) {
        captions.push_back(tile.caption);
        kept[tile.game_id] = seen_[tile.game_id];
      }
      seen_ = std::move(kept);
      outlet_.add("tiles", '[' + daemon::joined(captions, ",") + ']');
    }
    for (Tile& tile : tiles) {
      outlet_.add(std::to_string(tile.game_id), tile.picture.catch_up(seen_[tile.game_id]));
    }
    outlet_.send();
  }

 private:
  LiveWall& wall_;
  Outlet outlet_;
  std::size_t tile_count_;
  std::uint64_t edition_ = 0;
  std::map<std::int64_t, Picture::Seen> seen_;
  std::shared_ptr<void> subscription_;
};

LiveWall::LiveWall(const daemon::Workers& workers, Broadcasts& broadcasts)
    : broadcasts_(broadcasts),
      poll_(workers, daemon::Lane::site_polls, std::chrono::seconds(1), [this] { choose_games(); }),
      frame_timer_(workers.loop()) {}

std::unique_ptr<SocketUser> LiveWall::open(Socket& socket, std::size_t tile_count) {
  auto visitor = std::make_unique<Visitor>(*this, socket, tile_count);
  poll_.wake();
  if (!is_drawing_) {
    draw();
  }
  return visitor;
}

void LiveWall::choose_games() {
  std::size_t most = 0;
  visitors_.for_each([&](const Visitor* visitor) { most = std::max(most, visitor->tile_count()); });
  if (most == 0) {
    tiles_.clear();
    edition_ = 0;
    return;
  }
  std::vector<std::int64_t> hung(tiles_.size());
  std::ranges::transform(tiles_, hung.begin(), &Tile::game_id);
  poll_.ask(
      [hung, most](sql::Connection& database) {
        return line_up(sql::games_and_rivals(database, hung, static_cast<int>(most)), most);
      },
      [this](const sql::GamesOnShow& games) { hang(games); });
}

void LiveWall::hang(const sql::GamesOnShow& games) {
  bool has_changed = edition_ == 0 || games.size() != tiles_.size();
  std::vector<Tile> tiles;
  for (const sql::GameOnShow& game : games) {
    const std::string json = nlohmann::json(tile_caption(game)).dump();
    has_changed = has_changed || tiles_[tiles.size()].caption != json;
    const auto old = std::ranges::find(tiles_, game.id, &Tile::game_id);
    tiles.push_back(old == tiles_.end() ? Tile{.game_id = game.id} : *old);
    tiles.back().caption = json;
  }
  tiles_ = std::move(tiles);  // first, so that the engines of those that went can be had
  edition_ += has_changed ? 1 : 0;
  for (Tile& tile : tiles_) {
    try {
      tile.broadcast = broadcasts_.tune({}, tile.game_id);
    } catch (const daemon::LimitReached&) {
      tile.broadcast.reset();  // its caption is still a link
    }
  }
}

void LiveWall::draw() {
  constexpr std::chrono::milliseconds frame_time{250};
  is_drawing_ = visitors_.count() > 0;
  if (!is_drawing_) {
    return;
  }
  frame_timer_.start(frame_time, [this] { draw(); });
  for (Tile& tile : tiles_) {
    if (tile.broadcast && tile.broadcast->picture().newest()) {
      tile.picture.show(*tile.broadcast->picture().newest());
    } else {
      tile.picture = {};
    }
  }
  visitors_.for_each([](Visitor* visitor) { visitor->update(); });
}

}  // namespace gloam::web
