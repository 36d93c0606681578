#include "web-scoreboard/watch/live_wall.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "web-scoreboard/http/message.hpp"
#include "web-scoreboard/watch/captions.hpp"
#include "web-scoreboard/watch/paced_socket.hpp"

namespace gloam::web {

namespace {

constexpr auto game_of_tile = [](const auto& tile) { return tile.game.id; };

}  // namespace

sql::PublicGames choose_wall_games(sql::PublicGames games, std::size_t most) {
  constexpr std::int64_t clear_lead = 15;
  for (auto place = games.begin(); place != games.end(); ++place) {
    const auto best = std::ranges::max_element(place, games.end(), {}, &sql::PublicGame::drama);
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
        socket_(socket),
        tile_count_(tile_count),
        subscription_(wall.visitors_.add(this)) {}

  std::size_t tile_count() const { return tile_count_; }

  void on_message(std::string_view bytes, bool /*is_text*/) override {
    if (bytes != "seen") {
      throw HttpError(400, "the wall takes no message but seen");
    }
    socket_.on_seen();
  }

  void update() {
    if (!socket_.is_ready() || wall_.caption_version_ == 0) {
      return;
    }
    const auto tiles = std::span(wall_.tiles_).first(std::min(tile_count_, wall_.tiles_.size()));
    if (std::exchange(caption_version_, wall_.caption_version_) != wall_.caption_version_) {
      std::vector<std::string> captions;
      std::map<sql::LiveId, PatchedScreen::Seen> kept;
      for (const Tile& tile : tiles) {
        captions.push_back(tile.caption);
        kept[tile.game.id] = seen_[tile.game.id];
      }
      seen_ = std::move(kept);
      socket_.add("tiles", '[' + daemon::joined(captions, ",") + ']');
    }
    for (Tile& tile : tiles) {
      socket_.add(std::to_string(tile.game.id.as_signed()),
                  tile.screen.catch_up(seen_[tile.game.id]));
    }
    socket_.send();
  }

 private:
  LiveWall& wall_;
  PacedSocket socket_;
  std::size_t tile_count_;
  std::uint64_t caption_version_ = 0;
  std::map<sql::LiveId, PatchedScreen::Seen> seen_;
  std::shared_ptr<void> subscription_;
};

LiveWall::LiveWall(const daemon::Workers& workers, daemon::LiveFeeds& feeds)
    : workers_(workers),
      feeds_(feeds),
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
    caption_version_ = 0;
    return;
  }
  std::vector<sql::LiveId> shown(tiles_.size());
  std::ranges::transform(tiles_, shown.begin(), game_of_tile);
  poll_.ask(
      [shown, most](sql::Connection& database) {
        return choose_wall_games(sql::games_and_rivals(database, shown, static_cast<int>(most)),
                                 most);
      },
      [this](const sql::PublicGames& games) { set_tiles(games); });
}

void LiveWall::set_tiles(const sql::PublicGames& games) {
  bool has_changed = caption_version_ == 0 || games.size() != tiles_.size();
  std::vector<Tile> tiles;
  for (const sql::PublicGame& game : games) {
    const std::string json = nlohmann::json(tile_caption(game)).dump();
    const auto old = std::ranges::find(tiles_, game.id, game_of_tile);
    has_changed = has_changed || old - tiles_.begin() != std::ssize(tiles) || old->caption != json;
    tiles.push_back(old == tiles_.end() ? Tile{.game = {game.player, game.id}} : std::move(*old));
    tiles.back().caption = json;
  }
  // The old tiles go first, so that the new ones can have their engines.
  tiles_ = std::move(tiles);
  caption_version_ += has_changed ? 1 : 0;
  for (Tile& tile : tiles_) {
    if (!tile.subscription) {
      subscribe(tile);
    }
  }
}

void LiveWall::subscribe(Tile& tile) {
  try {
    feeds_.require_room(tile.game.id, {});
  } catch (const daemon::LimitReached&) {
    return;  // The tile has no picture, but its caption is still a link.
  }
  tile.subscription = std::make_unique<daemon::Subscription>(
      feeds_, workers_, std::nullopt, daemon::LiveFeed::Role::unlisted, tile.game,
      daemon::Subscription::Callbacks{[this, id = tile.game.id] { on_subscription_changed(id); }});
}

// A tile that loses its subscription gets another when the games are next chosen.
void LiveWall::on_subscription_changed(sql::LiveId game) {
  using enum daemon::Subscription::State;
  Tile& tile = *std::ranges::find(tiles_, game, game_of_tile);
  tile.picture.reset();
  try {
    if (tile.subscription->state() == open) {
      tile.picture = tile.subscription->picture({});
    } else if (tile.subscription->state() != unreadable) {
      tile.subscription.reset();
    }
  } catch (const daemon::LimitReached&) {
    tile.subscription.reset();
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
    if (tile.picture && tile.picture->has_frame()) {
      tile.screen.show(tile.picture->screen());
    } else {
      tile.screen = {};
    }
  }
  visitors_.for_each([](Visitor* visitor) { visitor->update(); });
}

}  // namespace gloam::web
