#include <algorithm>
#include <array>

#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/play/secrecy.hpp"
#include "sql/store/games/stories.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/watch/captions.hpp"
#include "web-scoreboard/watch/live_wall.hpp"
#include "web-scoreboard/watch/wall.hpp"
#include "web-scoreboard/watch/watcher.hpp"

namespace gloam::web {
namespace {

std::optional<sql::PublicGame> public_game_of(const Call& call, const sql::Account& player) {
  const sql::PublicGames games = sql::public_games_of(call.database, std::array{player.id});
  return games.empty() ? std::nullopt : std::optional(games.front());
}

/// Empty if the site knows of no SSH server.
std::string command_to_watch(const Call& call, const std::string& player) {
  const std::string join = ssh_command(call.site, call.request);
  return join.empty() ? "" : "ssh -t" + join.substr(join.find(' ')) + " watch " + player;
}

Views latest_milestone_views(const Call& call, std::int64_t game_id) {
  auto milestones =
      sql::story_of(call.database, sql::find_game(call.database, game_id).value()).milestones;
  std::ranges::reverse(milestones);
  milestones.resize(std::min(milestones.size(), most_watched_milestones));
  return milestone_views(milestones);
}

// The order changes by the second, so a cursor would be no steadier than a page's number.
Response live_games_page(const Call& call) {
  constexpr int rows_per_page = 50;
  constexpr int tile_count = 6;
  const Query& query = call.request.query;
  const std::int64_t number = query.number("page", 1, 10'000).value_or(1);
  const std::int64_t count = sql::count_public_games(call.database);
  Views rows;
  for (const sql::PublicGame& game :
       sql::public_games(call.database, rows_per_page, (number - 1) * rows_per_page)) {
    rows.push_back(caption_view(game_caption(game)));
  }
  const auto link_to = [](std::int64_t other) { return "/watch?page=" + std::to_string(other); };
  View view{{"count", grouped(count)},
            {"is_one", count == 1},
            {"rows", rows},
            {"has_rows", !rows.empty()},
            {"is_past_the_end", rows.empty() && number > 1},
            {"previous", number > 1 ? link_to(number - 1) : ""},
            {"next", number * rows_per_page < count ? link_to(number + 1) : ""}};
  view.set("wall", number == 1 ? Value(wall_view(call, tile_count)) : Value(false));
  return page(call,
              {.title = "Watch",
               .description = "The games of Gloam that are being played now.",
               .section = "watch",
               .styles = {"styles/screen.css", "styles/wall.css"},
               .scripts = {"scripts/wall.js"}},
              "watch/live_games", view);
}

/// Returns false unless the player's newest game has ended.
Value last_game_view(const Call& call, const sql::Account& player) {
  const sql::GameList games = sql::games_of(call.database, player, 1);
  return games.empty() || !games.front().has_ended() ? Value(false)
                                                     : Value(game_view(games.front()));
}

Response watched_player_page(const Call& call) {
  const sql::Account player = named_player(call);
  const auto game = public_game_of(call, player);
  const Views milestones =
      game && !game->id.is_sitting() ? latest_milestone_views(call, game->id.number) : Views{};
  const auto withholding =
      game || player.refuses_watchers
          ? std::nullopt
          : sql::withholding_of(call.database, sql::withheld_live_game_of(call.database, player));
  const char* const absence = player.refuses_watchers || withholding ? "withheld" : "waiting";
  const View view{
      {"player", player.name},
      {"is_guest", game && (game->id.is_sitting() || game->status.has("guest"))},
      {"is_hosted", game && game->id.is_sitting()},
      {"last_game", last_game_view(call, player)},
      {"state", game ? "live" : absence},
      {"status", caption_view(game ? game_caption(*game) : status_caption({}, {}))},
      {"delay", game && game->delay.count() > 0 ? daemon::exact_duration(game->delay) : ""},
      {"tournament", withholding ? withholding->tournament : ""},
      {"why", withholding ? daemon::as_sentence(daemon::why_withheld(*withholding)) : ""},
      {"milestones", milestones},
      {"command", command_to_watch(call, player.name)}};
  return page(call,
              {.title = "Watching " + player.name,
               .description = "Watch " + player.name + " play Gloam, live.",
               .section = "watch",
               .styles = {"styles/screen.css", "styles/watch.css"},
               .scripts = {"scripts/watch.js"},
               .is_wide = true},
              "watch/player", view);
}

Response watched_player_socket(const Call& call) {
  const sql::Account player = named_player(call);
  const auto game = public_game_of(call, player);
  return {.open = [&site = call.site, workers = call.workers(), player,
                   id = game ? std::optional(game->id) : std::nullopt](Socket& socket) {
    return std::make_unique<Watcher>(workers, site.watching, socket, player, id);
  }};
}

Response wall_socket(const Call& call) {
  const auto tile_count = static_cast<std::size_t>(
      call.request.query.number("tiles", 1, most_wall_tiles).value_or(most_wall_tiles));
  return {.open = [&site = call.site, tile_count](Socket& socket) {
    return site.watching.wall.open(socket, tile_count);
  }};
}

}  // namespace

Routes watch_routes() {
  return {{.pattern = "/watch", .answer = live_games_page},
          {.pattern = "/watch/*", .answer = watched_player_page},
          {.pattern = "/socket/watch/*", .answer = watched_player_socket, .is_socket = true},
          {.pattern = "/socket/wall", .answer = wall_socket, .is_socket = true}};
}

}  // namespace gloam::web
