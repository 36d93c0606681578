#include <nlohmann/json.hpp>

#include <algorithm>

#include "daemon/lobby/commands/game_json.hpp"
#include "sql/store/games/retirements.hpp"
#include "web-scoreboard/api/answers.hpp"
#include "web-scoreboard/api/documents.hpp"
#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/templating/embedded.hpp"
#include "web-scoreboard/tournaments/listing.hpp"
#include "web-scoreboard/tournaments/tournament_documents.hpp"

namespace gloam::web {
namespace {

template <typename Item>
Response api_board(const Request& request, const sql::Slice& slice, const sql::Paged<Item>& page,
                   nlohmann::ordered_json (*as_json)(const Item&)) {
  auto items = nlohmann::ordered_json::array();
  std::int64_t rank = slice.after ? slice.after->passed : 0;
  for (const Item& item : page.items) {
    items.push_back({{"rank", ++rank}});
    items.back().update(as_json(item));
  }
  return api_page(request, items, page.next);
}

/// Returns empty for all modes. An unknown mode is refused, or it would seem to have no games.
std::string api_mode(const Call& call) {
  const Query& query = call.request.query;
  if (query.text("mode").empty()) {
    return "";
  }
  return asked_mode(query, known_modes(call.site, sql::board_choices(call.database)));
}

Response api_games(const Call& call) {
  const Query& query = call.request.query;
  query.allow_only(
      {"player", "mode", "state", "killer", "place", "outcome", "q", "cursor", "limit"});
  auto [filter, slice] = game_query(query);
  filter.mode = api_mode(call);
  const auto page = sql::search_games(call.database, filter, slice);
  auto items = nlohmann::ordered_json::array();
  for (const sql::GameSummary& game : page.items) {
    items.push_back(daemon::game_as_json(game));
  }
  return api_page(call.request, items, page.next);
}

Response api_game(const Call& call) {
  call.request.query.allow_only({});
  const sql::GameSummary game = named_game(call);
  auto document = game_document(game, sql::story_of(call.database, game), call.request.origin);
  document["retirement"] = nullptr;
  if (const auto retirement = sql::retirement_of_game(call.database, game.id)) {
    document["retirement"] = {{"reason", retirement->reason}, {"time", retirement->retired_at}};
  }
  return api_document(document);
}

Response api_scores(const Call& call) {
  const Query& query = call.request.query;
  query.allow_only(
      {"by", "mode", "background", "people", "ruleset", "period", "bots", "cursor", "limit"});
  auto [by, ranking, filter, slice] = board_query(query);
  filter.mode = api_mode(call);
  if (by == "streak") {
    return api_board(call.request, slice, sql::longest_streaks(call.database, filter, slice),
                     streak_document);
  }
  return api_board(call.request, slice, sql::leaderboard(call.database, ranking, filter, slice),
                   daemon::game_as_json);
}

Response api_player(const Call& call) {
  call.request.query.allow_only({});
  const sql::Account account = named_player(call);
  return api_document(
      player_document(account, sql::profile_of(call.database, account), call.request.origin));
}

Response api_statistics(const Call& call) {
  const Query& query = call.request.query;
  query.allow_only({"mode", "bots"});
  const std::string mode = api_mode(call);
  return api_document(
      statistics_document(sql::statistics_of(call.database, mode, asks_for_bots(query))));
}

Response api_tournaments(const Call& call) {
  call.request.query.allow_only({"cursor", "limit"});
  const auto page = list_tournaments(call.database, slice_of(call.request.query));
  auto items = nlohmann::ordered_json::array();
  for (const daemon::Tournament& tournament : page.items) {
    items.push_back(tournament_summary_document(tournament, call.request.origin));
  }
  return api_page(call.request, items, page.next);
}

Response api_tournament(const Call& call) {
  call.request.query.allow_only({});
  return api_document(
      tournament_document(call.database, named_tournament(call), call.request.origin));
}

Response api_description(const Call& call) {
  call.request.query.allow_only({});
  const auto files = embedded_files();
  const auto file = std::ranges::find(files, "api/openapi.json", &EmbeddedFile::path);
  if (file == files.end()) {
    throw std::logic_error("the build left out openapi.json");
  }
  return api_text(std::string(file->bytes));
}

}  // namespace

Routes api_routes() {
  return {{"/api/v1/games", api_games, Lane::searches},
          {"/api/v1/games/*", api_game},
          {"/api/v1/scores", api_scores},
          {"/api/v1/players/*", api_player},
          {"/api/v1/tournaments", api_tournaments},
          {"/api/v1/tournaments/*", api_tournament},
          {"/api/v1/stats", api_statistics},
          {"/api/v1/openapi.json", api_description}};
}

}  // namespace gloam::web
