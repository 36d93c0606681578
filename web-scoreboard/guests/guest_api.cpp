#include "web-scoreboard/guests/guest_api.hpp"

#include <nlohmann/json.hpp>

#include "web-scoreboard/api/answers.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/guests/guest_subjects.hpp"

namespace gloam::web {
namespace {

using GuestJson = nlohmann::ordered_json;

GuestJson guest_result_document(const sql::ListedResult& result, const std::string& origin) {
  const std::string address = origin + guest_result_path(result);
  return {{"id", result.id},
          {"game", result.game},
          {"verified", result.is_verified},
          {"game_id", result.game_id == 0 ? GuestJson() : GuestJson(result.game_id)},
          {"player", result.player},
          {"has_account", result.account_id != 0},
          {"version", result.version},
          {"character", result.character},
          {"place", result.place},
          {"fate", result.fate},
          {"score", result.score},
          {"turns", result.turns},
          {"won", result.is_win},
          {"scored", result.is_scored},
          {"started_at", result.started_at},
          {"ended_at", result.ended_at},
          {"page", address},
          {"dump", result.has_dump ? GuestJson(address + "/dump.txt") : GuestJson()}};
}

Response guest_results_answer(const Request& request, const sql::ListedResults& results) {
  auto items = GuestJson::array();
  for (const sql::ListedResult& result : results.items) {
    items.push_back(guest_result_document(result, request.origin));
  }
  return api_page(request, items, results.next);
}

GuestJson recording_documents(const sql::GuestRecordings& recordings, const std::string& origin) {
  auto items = GuestJson::array();
  for (const sql::GuestRecording& recording : recordings) {
    const std::string address = origin + recording_path(recording);
    items.push_back(
        {{"id", recording.id},
         {"game", recording.game},
         {"player", recording.player},
         {"imported", recording.is_imported},
         {"started_at", recording.started_at},
         {"ended_at", recording.ended_at == 0 ? GuestJson() : GuestJson(recording.ended_at)},
         {"page", address},
         {"ttyrec", address + "/replay.ttyrec"}});
  }
  return items;
}

}  // namespace

Response api_guest_games(const Call& call) {
  call.request.query.allow_only({});
  const std::string& origin = call.request.origin;
  auto items = GuestJson::array();
  for (const sql::GuestGame& game : sql::guest_games(call.database)) {
    const std::string log = guest_log_path(game);
    items.push_back({{"name", game.name},
                     {"title", game.title},
                     {"playable", is_hosted_here(call.site, game)},
                     {"has_options", game.has_options},
                     {"page", origin + guest_game_path(game.name)},
                     {"log", log.empty() ? GuestJson() : GuestJson(origin + log)},
                     {"log_format", log.empty() ? GuestJson() : GuestJson(game.results_format)}});
  }
  return api_document(items);
}

Response api_guest_board(const Call& call) {
  return guest_results_answer(
      call.request, asked_guest_board(call, named_guest_game(call, call.subject)).results);
}

Response api_guest_result(const Call& call) {
  call.request.query.allow_only({});
  const sql::ListedResult result = named_guest_result(call);
  GuestJson document = guest_result_document(result, call.request.origin);
  document["recordings"] =
      recording_documents(recordings_during(call.database, result), call.request.origin);
  return api_document(document);
}

Response api_player_guest_results(const Call& call) {
  call.request.query.allow_only({"cursor", "limit"});
  return guest_results_answer(call.request,
                              sql::guest_results_of(call.database, named_player(call).id, "",
                                                    slice_of(call.request.query)));
}

Response api_player_recordings(const Call& call) {
  call.request.query.allow_only({"cursor", "limit"});
  const auto page = public_recordings(call, named_player(call), slice_of(call.request.query));
  return api_page(call.request, recording_documents(page.items, call.request.origin), page.next);
}

}  // namespace gloam::web
